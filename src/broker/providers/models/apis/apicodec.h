#pragma once

#include "broker/providers/models/apis/apiaccess.h"
#include "broker/providers/models/modelcodec.h"

namespace cere {

/// Reads the events of one response. A failed end carries only the server's own reason.
class EventReader {
public:
    EventReader() = default;
    virtual ~EventReader() = default;
    Q_DISABLE_COPY_MOVE(EventReader)

    /// Takes an event that is no error. Gives the response's end once nothing more is to come.
    virtual std::optional<TurnEnd> read(const QJsonObject& event, Answer& answer) = 0;
    /// Takes the end of the body, if no event was the last.
    virtual std::optional<TurnEnd> finish(Answer& /*answer*/) { return std::nullopt; }
};

/// What the APIs share: keys, paged catalogs, event streams and the wording of failures.
class ApiCodec : public ModelCodec {
public:
    ApiCodec(ApiSpec spec, const Settings& settings, Keys& keys)
        : m_access(std::move(spec), settings, keys), m_settings(settings) {}

    Provider::Identity identity() const override;
    Result<QUrl> server() const final { return m_access.server(); }
    Task<protocol::ProviderStatus> catalog(QUrl server, std::stop_token stop) final;
    Task<http::Outcome<ModelFacts>> describe(QUrl server, QString model, std::stop_token stop) final;
    http::Request encode(const ChatRequest& request) const final;
    std::unique_ptr<ReplyDecoder> makeDecoder() const final;
    QString explain(const http::Failure& failure, const QString& model) const final;
    bool isOverflow(const http::Failure& failure) const final;

protected:
    using Headers = decltype(http::Request::headers);

    /// A model in a catalog. A limit that is not known is 0.
    struct Listed {
        QString id;
        QString label;
        qint64 contextTokens = 0;
        qint64 outputTokens = 0;
    };
    struct CatalogPage {
        QList<Listed> models;
        QString nextQuery; ///< Empty on the last page.
    };

    /// `key` is empty if none is needed.
    virtual Headers headers(const QByteArray& key) const;
    virtual CatalogPage readCatalog(const QJsonObject& page) const = 0;
    /// The address and the body.
    virtual http::Request chatRequest(const ChatRequest& request, const Listed& model) const = 0;
    virtual std::unique_ptr<EventReader> makeReader() const = 0;

    /// What `model` can take. A context of 0 is unknown.
    virtual ModelFacts factsOf(const Listed& model) const {
        return {.contextTokens = model.contextTokens, .tools = true, .images = true};
    }
    /// A model that can be used without being chosen.
    virtual QString freeModel(const QUrl& /*server*/, const QList<Listed>& /*models*/) const { return {}; }

    template <class T>
    T valueOf(const settings::Setting<T>& setting) const {
        return m_settings.get(setting);
    }
    /// One item of a query; empty if `value` is.
    static QString queryItem(const QString& name, const QString& value);

private:
    class Decoder;

    Task<http::Outcome<QList<Listed>>> fetchCatalog(QUrl server, ApiKey key, std::stop_token stop);
    /// The end of a reply that the server broke off, with its `reason`.
    TurnEnd brokenOff(const QString& reason) const;
    Listed listed(const QUrl& server, const QString& model) const;

    ApiAccess m_access;
    const Settings& m_settings;
    QHash<QUrl, QList<Listed>> m_catalogs;
};

} // namespace cere
