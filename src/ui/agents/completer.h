#pragma once

#include "protocol/steering.h"
#include "ui/chat/chatsession.h"

namespace cere::ui {

/// Offers files for an `@word` at the end of the draft, and the agent's commands and skills for `/` and `$`.
/// While it does, the message box's arrows, Tab and Escape are its own.
class Completer : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Made with its list")
    Q_PROPERTY(cere::ui::RowModel* offers READ offers CONSTANT)
    Q_PROPERTY(int current MEMBER m_current NOTIFY currentChanged)
public:
    /// `list` is the item that shows the offers.
    Completer(BrokerLink& link, ChatSession& chat, QObject* list);

    RowModel* offers() { return &m_rows; }
    Q_INVOKABLE void accept(int index);

signals:
    void currentChanged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void follow();
    void show(const QList<protocol::Completion>& offers);
    /// Null unless the keyboard is in the message box of this list's window.
    QObject* messageBox() const;

    BrokerLink& m_link;
    ChatSession& m_chat;
    RowModel m_rows;
    QList<protocol::Completion> m_offers;
    QString m_word;
    int m_current = 0;
};

} // namespace cere::ui
