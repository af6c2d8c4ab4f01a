#pragma once

#include <QQmlEngine>

namespace cere::ui {

/// Which page is open, and what the windows ask of the desktop.
class Navigation : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("There is one, made at start")
    Q_PROPERTY(Page page READ page WRITE setPage NOTIFY pageChanged)
public:
    enum class Page { Chat, Conversations, Settings };
    Q_ENUM(Page)

    Page page() const { return m_page; }
    void setPage(Page page);

    /// Opens `page`, or goes back to the chat if it is open.
    Q_INVOKABLE void toggle(cere::ui::Navigation::Page page) { setPage(m_page == page ? Page::Chat : page); }

signals:
    void pageChanged();
    void workspaceRequested();
    void conversationRequested(const QString& conversation);
    void hidePetRequested();
    void quitRequested();

private:
    Page m_page = Page::Chat;
};

} // namespace cere::ui
