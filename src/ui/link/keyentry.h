#pragma once

#include "protocol/keys.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// Saves and removes one API's key. It never holds the key.
class KeyEntry : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the provider store")
    Q_PROPERTY(QString error READ error NOTIFY errorChanged)
public:
    KeyEntry(BrokerLink& link, QString provider, QObject* parent)
        : QObject(parent), m_link(link), m_provider(std::move(provider)) {}

    QString error() const { return m_error; }

    Q_INVOKABLE void save(const QString& key);
    Q_INVOKABLE void remove();

signals:
    void errorChanged();
    void accepted();

private:
    void conclude(const Result<protocol::SavedKey>& outcome);

    BrokerLink& m_link;
    QString m_provider;
    QString m_error;
};

} // namespace cere::ui
