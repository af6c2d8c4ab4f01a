#pragma once

#include "ui/link/brokerlink.h"

namespace cere::ui {

/// A card that asks for things, and says how the latest request went.
/// Subclasses name it with its namespace, or qmllint does not find it.
class JobView : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("The base of these cards' views")
    Q_PROPERTY(bool busy READ isBusy NOTIFY statusChanged)
    Q_PROPERTY(QString error MEMBER m_error NOTIFY statusChanged)
    Q_PROPERTY(QString remark MEMBER m_remark NOTIFY statusChanged)
    Q_PROPERTY(bool conflicted MEMBER m_conflicted NOTIFY statusChanged)
public:
    JobView(BrokerLink& link, QObject* parent) : QObject(parent), m_link(link) {}

    bool isBusy() const { return m_pending > 0; }

signals:
    void statusChanged();

protected:
    using Then = std::function<void(const QJsonValue&)>;

    rpc::Client& client() { return m_link.client(); }
    /// `then` runs only after a success. Replies stay JSON, since QML shows them as they are.
    void follow(Task<Result<QJsonValue>> job, Then then);
    template <class Params, class Reply>
    void ask(rpc::Method<Params, Reply> method, const QJsonObject& params, Then then = {}) {
        follow(callNamed(method.name, params), std::move(then));
    }
    /// Begins something that the user asked for, by dropping what was said of the last.
    void tell(const QString& remark = {}, const QString& error = {});

private:
    Task<Result<QJsonValue>> callNamed(const char* method, QJsonObject params);

    BrokerLink& m_link;
    int m_pending = 0;
    QString m_error;
    QString m_remark;
    bool m_conflicted = false;
};

} // namespace cere::ui
