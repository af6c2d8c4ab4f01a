#pragma once

#include "protocol/memoryfacts.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// The parts of the Memory page share one project, and one place for errors.
class MemoryLink : public QObject {
    Q_OBJECT
public:
    MemoryLink(BrokerLink& link, QString project);

    const QString& project() const { return m_project; }
    void setProject(const QString& project);
    const QString& error() const { return m_error; }
    void setError(const QString& error);

    /// Calls `then` with a reply that succeeds, unless the project has changed by then.
    template <class Params, class Reply, class Then>
    void call(rpc::Method<Params, Reply> method, const std::type_identity_t<Params>& params, Then then) {
        send(method.name, json::write(params), [then](const QJsonValue& reply) {
            if (const auto value = json::read<Reply>(reply, u"result"_s))
                then(*value);
        });
    }
    /// For what the user asked for, which also clears the last error.
    template <class Params, class Reply>
    void act(rpc::Method<Params, Reply> method, const std::type_identity_t<Params>& params,
             const std::function<void()>& then = {}) {
        setError({});
        send(method.name, json::write(params), [then](const QJsonValue&) {
            if (then)
                then();
        });
    }

signals:
    /// What was read from the broker is out of date.
    void stale();
    void errorChanged();

private:
    Task<> send(const char* method, QJsonValue params, std::function<void(const QJsonValue&)> then);

    rpc::Client& m_client;
    QString m_project;
    QString m_error;
};

/// What a `RecordCard` shows.
QVariantMap recordCard(const protocol::MemoryItem& item);
/// Who said it and when, in a line.
QString originOf(const protocol::MemoryItem& item);
QString dayText(qint64 time);

} // namespace cere::ui
