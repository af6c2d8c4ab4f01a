#pragma once

#include "ui/link/extensions.h"
#include "ui/link/settingstore.h"

namespace cere::ui {

class ChatSession;

/// The choice of search engine, and whether the next message is searched for first.
class WebOptions : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its control")
    Q_PROPERTY(QString engine READ engine NOTIFY changed)
    Q_PROPERTY(QString engineName READ engineName NOTIFY changed)
    Q_PROPERTY(QVariantList engines READ engines CONSTANT)
    Q_PROPERTY(QString engineHelp READ engineHelp CONSTANT)
    Q_PROPERTY(QString problem READ problem NOTIFY changed)
    Q_PROPERTY(bool offered READ isOffered NOTIFY changed)
    Q_PROPERTY(bool searching READ isSearching NOTIFY changed)
public:
    WebOptions(BrokerLink& link, const SettingStore& settings, ChatSession& chat, QObject* parent);

    QString engine() const;
    QString engineName() const;
    QVariantList engines() const;
    QString engineHelp() const;
    QString problem() const;
    /// Whether the open conversation can search.
    bool isOffered() const;
    bool isSearching() const;

    Q_INVOKABLE void chooseEngine(const QString& engine);
    Q_INVOKABLE void toggleSearching();

signals:
    void changed();

private:
    void refresh();

    BrokerLink& m_link;
    const SettingStore& m_settings;
    ChatSession& m_chat;
    QString m_refusal;
};

void mountWeb(Extensions& extensions, BrokerLink& link, const SettingStore& settings, ChatSession& chat);

} // namespace cere::ui
