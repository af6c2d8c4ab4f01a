#include "ui/transcript/transcript.h"

#include "ui/controls/theme.h"

namespace cere::ui {
namespace {

using protocol::Message;
using protocol::Role;

/// What stands between a block's text and the text before it, when both are copied.
QString glueBefore(const markdown::Block& block) {
    if (block.continues())
        return block.join == markdown::Block::Join::NextLine ? u"\n"_s : QString{};
    return block.marker.isEmpty() ? u"\n\n"_s : u"\n"_s;
}

} // namespace

Transcript::Transcript(BrokerLink& link, const Extensions& extensions)
    : m_extensions(extensions), m_window(link) {
    m_frame.setSingleShot(true);
    m_frame.setInterval(16ms);
    m_frame.callOnTimeout(this, [this] {
        for (const auto id : std::exchange(m_grown, {})) {
            if (const auto rows = m_rows.find(id); rows != m_rows.end())
                rows->second.stale = true;
        }
        emit changed();
    });
    connect(&extensions, &Extensions::replyFilterChanged, this, &Transcript::markStale);
    connect(&m_window, &MessageWindow::replaced, this, &Transcript::markStale);
    connect(&m_window, &MessageWindow::extended, this, &Transcript::markStale);
    connect(&m_window, &MessageWindow::messageChanged, this, [this](qint64 id) {
        m_grown.insert(id);
        announceSoon();
        // A conversation that goes on for days behind a closed panel must not pile up.
        if (m_place.following && m_window.messages().at(id).role == Role::User) {
            m_window.keepAround(id, id);
            markStale();
        }
    });
}

void Transcript::open(const QString& conversation, qint64 message) {
    m_place = {
        .following = message == 0, .row = {.message = message}, .offset = -2.0 * Theme::instance().spaceXxl};
    m_sought = message;
    m_anchor = m_head = {};
    if (conversation == m_window.conversation() && m_window.messages().contains(message))
        emit changed();
    else
        m_window.open(conversation, message);
    emit opened();
}

void Transcript::markStale() {
    std::erase_if(m_rows, [this](const auto& entry) { return !m_window.messages().contains(entry.first); });
    for (auto& [id, rows] : m_rows)
        rows.stale = true;
    emit changed();
}

void Transcript::announceSoon() {
    if (!m_frame.isActive())
        m_frame.start();
}

Message Transcript::message(qint64 id) const {
    const auto found = m_window.messages().find(id);
    return found == m_window.messages().end() ? Message{} : found->second;
}

QString Transcript::shownText(const Message& message) const {
    return message.role == Role::Assistant ? m_extensions.filteredReply(message.text) : message.text;
}

MessageRows& Transcript::rowsOf(const Message& message) {
    auto& rows = m_rows[message.id];
    if (std::exchange(rows.stale, false) && !rows.update(message, shownText(message))) {
        m_grown.insert(message.id);
        announceSoon();
    }
    return rows;
}

QList<markdown::Block> Transcript::blocks(qint64 message) {
    const auto found = m_window.messages().find(message);
    return found == m_window.messages().end() ? QList<markdown::Block>{} : rowsOf(found->second).blocks();
}

/// A run of steps is one row, which belongs to the first of them.
qsizetype Transcript::rowCount(qint64 message) {
    const auto& messages = m_window.messages();
    const auto found = messages.find(message);
    if (found == messages.end())
        return 0;
    if (isStep(found->second.role))
        return found == messages.begin() || !isStep(std::prev(found)->second.role) ? 1 : 0;
    return rowsOf(found->second).count();
}

TranscriptRow Transcript::row(RowKey key) {
    const auto& messages = m_window.messages();
    const auto found = messages.find(key.message);
    const auto& message = found->second;
    QList<const Message*> steps;
    for (auto step = found; step != messages.end() && isStep(step->second.role); ++step)
        steps.append(&step->second);
    auto row = steps.isEmpty() ? rowsOf(message).row(key.index) : stepsRow(steps);
    row.key = key;
    row.bookmarked = message.bookmarked && key.index == 0;
    row.last = row.kind == "ending"_L1 && !m_window.hasLater() &&
               std::all_of(std::next(found), messages.end(),
                           [](const auto& later) { return later.second.role == Role::Sources; });
    if (key.index == 0) {
        const bool afterUser = found != messages.begin() && std::prev(found)->second.role == Role::User;
        row.gap = afterUser || message.role == Role::User ? u"wide"_s : u"normal"_s;
    }
    return row;
}

std::optional<RowKey> Transcript::nearest(RowKey key) {
    if (const auto count = rowCount(key.message); count > 0)
        return RowKey{.message = key.message, .index = std::min(key.index, count - 1)};
    const auto after = next(key);
    return after ? after : last();
}

std::optional<RowKey> Transcript::next(RowKey key) {
    if (key.index + 1 < rowCount(key.message))
        return RowKey{.message = key.message, .index = key.index + 1};
    const auto& messages = m_window.messages();
    for (auto later = messages.upper_bound(key.message); later != messages.end(); ++later) {
        if (rowCount(later->first) > 0)
            return RowKey{.message = later->first};
    }
    return std::nullopt;
}

std::optional<RowKey> Transcript::previous(RowKey key) {
    if (key.index > 0)
        return RowKey{.message = key.message, .index = key.index - 1};
    const auto& messages = m_window.messages();
    for (auto earlier = std::reverse_iterator{messages.lower_bound(key.message)}; earlier != messages.rend();
         ++earlier) {
        if (const auto count = rowCount(earlier->first); count > 0)
            return RowKey{.message = earlier->first, .index = count - 1};
    }
    return std::nullopt;
}

void Transcript::setPlace(const ReadingPlace& place) {
    m_place = place;
    emit changed();
}

void Transcript::follow() {
    if (m_window.hasLater())
        open(m_window.conversation());
    else
        setPlace({});
}

void Transcript::select(TextPosition anchor, TextPosition head) {
    m_anchor = anchor;
    m_head = head;
    emit changed();
}

std::pair<qsizetype, qsizetype> Transcript::selectionIn(RowKey key) const {
    const auto [start, end] = std::minmax(m_anchor, m_head);
    if (key < start.row || key > end.row)
        return {0, 0};
    return {key == start.row ? start.offset : 0,
            key == end.row ? end.offset : std::numeric_limits<int>::max()};
}

QString Transcript::selectedText() {
    const auto [start, end] = std::minmax(m_anchor, m_head);
    QString text;
    for (auto key = start == end ? std::nullopt : nearest(start.row); key && *key <= end.row;
         key = next(*key)) {
        const auto block = row(*key).block;
        auto [from, to] = selectionIn(*key);
        if (block.kind == markdown::Block::Kind::Table && block.continues() && !text.isEmpty())
            from = block.text.indexOf(u'\n') + 1;
        const auto part = block.text.mid(from, std::max(to - from, qsizetype{0}));
        if (part.isEmpty() && !block.continues())
            continue;
        if (!text.isEmpty())
            text += glueBefore(block);
        if (from == 0 && start.row != end.row && !block.marker.isEmpty())
            text += QString{qsizetype{2} * (block.indent - 1), u' '} + block.marker + u' ';
        text += part;
    }
    return text;
}

void Transcript::toggleReasoning(qint64 message) {
    auto& rows = m_rows[message];
    rows.unfolded = !rows.unfolded;
    rows.stale = true;
    emit changed();
}

QString Transcript::code(qint64 message, int index) {
    const auto all = blocks(message).mid(index);
    auto text = all.value(0).text;
    for (qsizetype piece = 1; piece < all.size() && all[piece].continues(); ++piece)
        text += glueBefore(all[piece]) + all[piece].text;
    return text;
}

} // namespace cere::ui
