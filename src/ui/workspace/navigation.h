#pragma once

#include "base/result.h"

#include <QQmlEngine>

namespace cere::ui {

/// Which page is open, and what the windows ask of the desktop.
class Navigation : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    /// "chat", "conversations", "settings", or the id of a feature's page.
    Q_PROPERTY(QString page READ page WRITE setPage NOTIFY pageChanged)
public:
    QString page() const { return m_page; }
    void setPage(const QString& page);
    void showChat() { setPage(u"chat"_s); }

    /// Opens `page`, or goes back to the chat if it is open.
    Q_INVOKABLE void toggle(const QString& page) { setPage(m_page == page ? u"chat"_s : page); }
    /// For the compact header's `ActionMenu`: "search", and the ids of pages.
    Q_INVOKABLE QVariantList menuEntries(const QVariantList& featurePages, int unread) const;

signals:
    void pageChanged();
    void workspaceRequested();
    void conversationRequested(const QString& conversation);
    /// Of the panel and the workspace.
    void closeRequested();
    void hidePetRequested();
    void quitRequested();

private:
    QString m_page = u"chat"_s;
};

} // namespace cere::ui
