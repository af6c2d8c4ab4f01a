#pragma once

#include "protocol/conversations.h"
#include "ui/chat/markdown.h"

#include <QQmlEngine>

namespace cere::ui {

/// One row of the transcript's view: a block of a reply, or a whole short message.
struct TranscriptRow {
    Q_GADGET
    QML_VALUE_TYPE(transcriptRow)
    Q_PROPERTY(qint64 messageId MEMBER messageId CONSTANT)
    Q_PROPERTY(QString kind MEMBER kind CONSTANT)
    Q_PROPERTY(QString content MEMBER content CONSTANT)
    Q_PROPERTY(QString markup MEMBER markup CONSTANT)
    Q_PROPERTY(QString label MEMBER label CONSTANT)
    Q_PROPERTY(QString marker MEMBER marker CONSTANT)
    Q_PROPERTY(QString status MEMBER status CONSTANT)
    Q_PROPERTY(QString detail MEMBER detail CONSTANT)
    Q_PROPERTY(QStringList cells MEMBER cells CONSTANT)
    Q_PROPERTY(int columns MEMBER columns CONSTANT)
    Q_PROPERTY(int level MEMBER level CONSTANT)
    Q_PROPERTY(int indent MEMBER indent CONSTANT)
    Q_PROPERTY(bool quoted MEMBER quoted CONSTANT)
public:
    bool operator==(const TranscriptRow&) const = default;

    qint64 messageId = 0;
    /// "user", "prose", "heading", "code", "table", "image", "rule", "ending", "tool" or "notice".
    QString kind;
    QString content; ///< Plain text.
    /// Escaped rich text. It is apart from `content` because a row can change its kind while a view still
    /// shows it.
    QString markup;
    QString label;
    QString marker;
    QString status;
    QString detail;
    QStringList cells;
    int columns = 0;
    int level = 0;
    int indent = 0;
    bool quoted = false;
};

QList<TranscriptRow> rowsOf(const protocol::Message& message);

} // namespace cere::ui
