#pragma once

#include "broker/phone/wire.h"

#include <QThread>

namespace cere::phone {

class Connection;
class Listener;

class WirePlugin : public QObject, public Wire {
    Q_OBJECT
    Q_PLUGIN_METADATA(IID "org.cere.Wire/1")
    Q_INTERFACES(cere::phone::Wire)
public:
    Promise<Result<QString>> open(const WireSetup& setup, const WireEvents& events) override;
    void close() override;

    void send(qint64 link, const QByteArray& message) override;
    void trust(qint64 link) override;
    void drop(qint64 link) override;
    void publish(const QString& name, const QByteArray& content) override;

    bool verifies(const QString& key, const QByteArray& message, const QString& signature) const override;
    QStringList qrCode(const QString& text) const override;
    QString html(const QString& markdown) const override;

private:
    void post(std::function<void(Listener&)> job);
    void postTo(qint64 link, std::function<void(Connection&)> job);

    QThread m_thread;
    Listener* m_listener = nullptr; ///< Lives on the thread. Null while closed.
};

} // namespace cere::phone
