#pragma once

#include "protocol/drafts.h"
#include "ui/link/brokerlink.h"

namespace cere::ui {

/// What is in the message box. Each conversation has its own, which the broker stores soon after it changes.
class Draft : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
    Q_PROPERTY(QString text READ text WRITE setText NOTIFY textChanged)
    /// The ends of the selection, which follow the user from one window to the other.
    Q_PROPERTY(int anchor MEMBER m_anchor NOTIFY replaced)
    Q_PROPERTY(int cursor MEMBER m_cursor NOTIFY replaced)
    Q_PROPERTY(QVariantList files READ files NOTIFY filesChanged)
    Q_PROPERTY(QStringList earlier READ earlier NOTIFY filesChanged)
public:
    explicit Draft(BrokerLink& link);

    QString text() const { return m_text; }
    void setText(const QString& text);
    Q_INVOKABLE void noteSelection(int anchor, int cursor);

    /// False if some of the text may have come from elsewhere, which includes any that was stored.
    bool isTyped() const { return m_typed; }
    /// Adds text that the user did not type.
    void appendQuoted(const QString& text);

    const QList<protocol::Attachment>& attachments() const { return m_stored.attachments; }
    QVariantList files() const;
    /// Whether a file is still being checked.
    bool isAttaching() const { return m_attaching > 0; }
    Q_INVOKABLE void attach(const QString& path);
    Q_INVOKABLE void attachUrls(const QList<QUrl>& urls);
    /// Attaches the clipboard's files, image or very long text. Gives false if it has none of those.
    Q_INVOKABLE bool attachClipboard();
    Q_INVOKABLE void detach(const QString& id);

    /// Texts that were cleared or written over.
    QStringList earlier() const { return m_stored.earlier; }
    Q_INVOKABLE void restore(const QString& text);
    Q_INVOKABLE void forgetEarlier();

    QString conversation() const { return m_conversation; }
    /// Nothing pasted into a temporary conversation's draft may pass through a file.
    void setTemporary(bool temporary) { m_temporary = temporary; }
    /// Switches to a conversation's draft. An empty id is the one for a new conversation.
    void open(const QString& conversation);
    /// Switches, and takes the text and the attachments along.
    void carryTo(const QString& conversation);
    /// Takes what was sent out of a conversation's draft, and keeps what was typed after it.
    void removeSent(const QString& conversation, const QString& sent);
    void save();

signals:
    void textChanged();
    /// The text was not typed just now, so the cursor has a new place.
    void replaced();
    void filesChanged();
    void refused(const QString& message);

private:
    void replace(const QString& text);
    void moveToEnd();
    void load();
    void adopt(const protocol::Draft& stored, bool isEditedSince);
    void edit(const QString& text, bool forget);
    void attachContent(const QByteArray& content, const QString& name);
    void sendFile(const protocol::AttachParams& params, const std::shared_ptr<QFile>& source);

    BrokerLink& m_link;
    QString m_conversation;
    QString m_text;
    protocol::Draft m_stored;
    QHash<QString, protocol::SetDraftParams>
        m_unsaved; ///< Kept until the broker confirms, through any outage.
    QTimer m_saveTimer;
    quint64 m_edits = 0;
    int m_anchor = 0;
    int m_cursor = 0;
    int m_attaching = 0;
    bool m_awaited = false; ///< The stored text has been asked for, and not yet seen.
    bool m_typed = true;
    bool m_temporary = false;
};

} // namespace cere::ui
