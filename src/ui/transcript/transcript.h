#pragma once

#include "ui/link/extensions.h"
#include "ui/transcript/messagewindow.h"
#include "ui/transcript/transcriptrow.h"

namespace cere::ui {

/// Where the reader is. It names a row, not a distance, so it survives new text and suits any window.
struct ReadingPlace {
    bool following = true; ///< At the end, wherever that is.
    RowKey row;
    qreal offset = 0; ///< How far the row's top is above the view's.
    QSizeF rowSize;   ///< As it was then. In a view of another width, the offset scales with the height.
};

struct TextPosition {
    RowKey row;
    qsizetype offset = 0;

    auto operator<=>(const TextPosition&) const = default;
};

/// The open conversation as rows, with the reader's place and selection. Both windows' views share it. A
/// message is parsed when a view first reaches it, and a growing one at most once a frame.
class Transcript : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Provided by the chat session")
public:
    Transcript(BrokerLink& link, const Extensions& extensions);

    /// At its end, or at `message`.
    void open(const QString& conversation, qint64 message = 0);
    MessageWindow& window() { return m_window; }
    /// One with no id if it is not loaded.
    protocol::Message message(qint64 id) const;
    /// A message's Markdown or plain text, as it is read and copied.
    QString shownText(const protocol::Message& message) const;
    QList<markdown::Block> blocks(qint64 message);

    qsizetype rowCount(qint64 message);
    TranscriptRow row(RowKey key);
    /// `key` if there is such a row, else the nearest after it, else the last.
    std::optional<RowKey> nearest(RowKey key);
    std::optional<RowKey> next(RowKey key);
    std::optional<RowKey> previous(RowKey key);
    std::optional<RowKey> last() { return previous({.message = std::numeric_limits<qint64>::max()}); }

    const ReadingPlace& place() const { return m_place; }
    void setPlace(const ReadingPlace& place);
    Q_INVOKABLE void follow();
    /// The message that a search or a bookmark led to.
    qint64 sought() const { return m_sought; }

    void select(TextPosition anchor, TextPosition head);
    TextPosition selectionAnchor() const { return m_anchor; }
    /// The part of a row's text that is selected.
    std::pair<qsizetype, qsizetype> selectionIn(RowKey key) const;
    QString selectedText();

    Q_INVOKABLE void toggleReasoning(qint64 message);
    /// The whole of the code that begins at a row.
    Q_INVOKABLE QString code(qint64 message, int index);

signals:
    /// Rows, the place or the selection.
    void changed();
    void opened();

private:
    MessageRows& rowsOf(const protocol::Message& message);
    void markStale();
    void announceSoon();

    const Extensions& m_extensions;
    MessageWindow m_window;
    std::map<qint64, MessageRows> m_rows;
    QSet<qint64> m_grown; ///< They become stale at the next frame.
    QTimer m_frame;
    ReadingPlace m_place;
    qint64 m_sought = 0;
    TextPosition m_anchor;
    TextPosition m_head;
};

} // namespace cere::ui
