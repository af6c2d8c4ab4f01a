#pragma once

#include "protocol/conversations.h"
#include "ui/markdown/document.h"

namespace cere::ui {

struct RowKey {
    qint64 message = 0;
    qsizetype index = 0;

    auto operator<=>(const RowKey&) const = default;
};

/// One row of the transcript's view: a block of a message, or a line that stands for one.
struct TranscriptRow {
    Q_GADGET
    QML_VALUE_TYPE(transcriptRow)
    Q_PROPERTY(double message READ messageId CONSTANT)
    Q_PROPERTY(int index READ index CONSTANT)
    Q_PROPERTY(QString kind MEMBER kind CONSTANT)
    Q_PROPERTY(QString gap MEMBER gap CONSTANT)
    Q_PROPERTY(cere::ui::markdown::Block block MEMBER block CONSTANT)
    Q_PROPERTY(QString label MEMBER label CONSTANT)
    Q_PROPERTY(QString detail MEMBER detail CONSTANT)
    Q_PROPERTY(QString status MEMBER status CONSTANT)
    Q_PROPERTY(QVariantList files MEMBER files CONSTANT)
    Q_PROPERTY(bool goesOn MEMBER goesOn CONSTANT)
    Q_PROPERTY(bool bookmarked MEMBER bookmarked CONSTANT)
    Q_PROPERTY(bool last MEMBER last CONSTANT)
public:
    double messageId() const { return static_cast<double>(key.message); }
    int index() const { return static_cast<int>(key.index); }
    bool operator==(const TranscriptRow&) const = default;

    RowKey key;
    /// "user", "files", "prose", "code", "table", "image", "rule", "ending", "steps", "reasoning", "thought",
    /// "sources" or "notice".
    QString kind;
    QString gap; ///< Above it: "none", "close", "normal", "section" or "wide".
    markdown::Block block;
    QString label;
    QString detail;
    QString status;
    QVariantList files;
    bool goesOn = false; ///< The next row is more of the same block, or the reasoning is unfolded.
    bool bookmarked = false;
    bool last = false; ///< Of the conversation.
};

/// An attachment's `id`, `name`, `size` in words, `path` and `picture`, a URL if it is an image.
QVariantMap describeAttachment(const protocol::Attachment& attachment);

constexpr bool isStep(protocol::Role role) {
    return role == protocol::Role::Tool || role == protocol::Role::Subagent;
}

/// The rows of one message that is not a step.
class MessageRows {
public:
    /// `shown` is its text as it is to be read. Gives false if there is more to parse.
    bool update(const protocol::Message& message, const QString& shown);

    qsizetype count() const { return m_before.size() + blocks().size() + m_after.size(); }
    TranscriptRow row(qsizetype index) const;
    const QList<markdown::Block>& blocks() const { return m_kind.isEmpty() ? m_document.blocks() : m_plain; }

    bool stale = true;
    bool unfolded = false;

private:
    QList<TranscriptRow> m_before;
    QList<TranscriptRow> m_after;
    QString m_kind; ///< Of the rows of plain text. Empty for a reply.
    QList<markdown::Block> m_plain;
    markdown::Document m_document;
};

/// The line for a run of tools and subagents.
TranscriptRow stepsRow(const QList<const protocol::Message*>& steps);

} // namespace cere::ui
