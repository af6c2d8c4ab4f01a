#include "broker/conversations/transcripts.h"

#include "broker/conversations/conversations.h"

namespace cere {

using protocol::Message;
using protocol::State;

Transcripts::Transcripts(sql::Database& database, Autosave& autosave, const Conversations& conversations)
    : m_database(database), m_autosave(autosave), m_conversations(conversations) {
    connect(&conversations, &Conversations::removed, this, [this](const protocol::ConversationRef& ref) {
        std::erase_if(m_live, [&](const auto& entry) {
            return entry.second.temporary && entry.second.message.conversation == ref.conversation;
        });
    });
    m_autosave.addSource([this] { return unsavedChanges(); });
}

Result<void> Transcripts::load() {
    const auto lastId = m_database.runNow(&tables::lastMessageId);
    if (!lastId)
        return fail(lastId.error());
    m_lastId = *lastId;
    return {};
}

Message Transcripts::stamp(Message message) {
    message.id = ++m_lastId;
    message.createdAt = QDateTime::currentMSecsSinceEpoch();
    return message;
}

void Transcripts::add(const Message& message) {
    m_live[message.id] = {.message = message, .temporary = m_conversations.isTemporary(message.conversation)};
    m_autosave.saveSoon();
    emit added(message);
}

void Transcripts::append(qint64 id, const QString& text) {
    auto& message = m_live.at(id).message;
    message.text += text;
    m_autosave.saveSoon();
    emit appended({.conversation = message.conversation, .message = id, .text = text});
}

void Transcripts::progress(qint64 id, const QString& detail) {
    auto& message = m_live.at(id).message;
    message.detail = detail;
    emit progressed({.conversation = message.conversation, .message = id, .detail = detail});
}

void Transcripts::end(qint64 id, State state, const QString& detail) {
    auto& message = m_live.at(id).message;
    message.state = state;
    message.detail = detail;
    m_autosave.saveSoon();
    emit ended({.conversation = message.conversation, .message = id, .state = state, .detail = detail});
}

Task<Result<protocol::MessagePage>> Transcripts::page(QString conversation, std::optional<qint64> before,
                                                      qint64 limit) {
    return read(std::move(conversation),
                {.from = before.value_or(std::numeric_limits<qint64>::max()), .limit = limit});
}

Task<Result<protocol::MessagePage>> Transcripts::read(QString conversation, Stretch stretch) {
    auto page = co_await m_database.run(
        [=](sql::Connection& connection) { return tables::messages(connection, conversation, stretch); });
    // Results come back in order, so whatever this read missed is still live.
    if (page)
        overlayLive(*page, conversation, stretch);
    co_return page;
}

void Transcripts::overlayLive(protocol::MessagePage& page, const QString& conversation,
                              const Stretch& stretch) const {
    auto& messages = page.messages;
    auto first = stretch.forwards ? std::min(stretch.from, m_lastId) + 1 : 0;
    auto last = stretch.forwards ? m_lastId : std::max(stretch.from, qint64{0}) - 1;
    if (page.more && stretch.forwards)
        last = messages.last().id;
    else if (page.more)
        first = messages.first().id;
    for (auto live = m_live.lower_bound(first); live != m_live.end() && live->first <= last; ++live) {
        const auto& message = live->second.message;
        if (message.conversation != conversation)
            continue;
        const auto place = std::ranges::lower_bound(messages, message.id, {}, &Message::id);
        if (place != messages.end() && place->id == message.id)
            *place = message;
        else
            messages.insert(place, message);
    }
    if (const auto excess = messages.size() - stretch.limit; excess > 0) {
        messages.remove(stretch.forwards ? stretch.limit : 0, excess);
        page.more = true;
    }
}

Task<Result<void>> Transcripts::bookmark(protocol::Bookmark bookmark) {
    const auto record = m_conversations.find(bookmark.conversation);
    if (!record)
        co_return fail(record.error());
    if (record->summary.temporary)
        co_return fail(ErrorCode::InvalidParams, u"A temporary conversation keeps no bookmarks."_s);
    bookmark.conversation = record->summary.id;
    const auto found =
        co_await page(bookmark.conversation, std::clamp(bookmark.message, qint64{0}, m_lastId) + 1, 1);
    if (!found)
        co_return fail(found.error());
    if (found->messages.value(0).id != bookmark.message || bookmark.message == 0)
        co_return fail(ErrorCode::NotFound, u"That conversation has no message %1."_s.arg(bookmark.message));

    const auto stored = co_await m_autosave.saveNow([bookmark](sql::Connection& connection) {
        connection.execute(bookmark.bookmarked ? "REPLACE INTO bookmarks SELECT id FROM messages WHERE id = ?"
                                               : "DELETE FROM bookmarks WHERE message = ?",
                           {bookmark.message});
    });
    if (!stored)
        co_return stored;
    if (const auto live = m_live.find(bookmark.message); live != m_live.end())
        live->second.message.bookmarked = bookmark.bookmarked;
    emit bookmarked(bookmark);
    co_return {};
}

void Transcripts::rewriteLive(const std::function<void(Message&)>& change) {
    for (auto& [id, live] : m_live) {
        const auto before = live.message.text;
        change(live.message);
        if (live.message.text != before)
            live.savedLength = -1;
    }
}

Autosave::Changes Transcripts::unsavedChanges() {
    QList<std::pair<Message, qsizetype>> changes; // Each with where its text begins.
    for (const auto& [id, live] : m_live) {
        const bool open = live.message.state == State::Working;
        if (live.temporary || (open && live.savedLength == live.message.text.size()))
            continue;
        const auto start = open ? std::max(qsizetype{0}, live.savedLength) : 0;
        changes.emplace_back(live.message, start);
        if (open)
            changes.last().first.text = QStringView{live.message.text}.sliced(start).toString();
    }
    if (changes.isEmpty())
        return {};

    const auto write = [changes](sql::Connection& connection) {
        for (const auto& [message, start] : changes) {
            if (message.state == State::Working)
                tables::savePiece(connection, message, start);
            else
                tables::save(connection, message);
        }
    };
    const auto onSaved = [this, changes] {
        for (const auto& [message, start] : changes)
            noteSaved(message, start);
    };
    return {.write = write, .onSaved = onSaved};
}

void Transcripts::noteSaved(const Message& saved, qsizetype start) {
    if (saved.state != State::Working) {
        m_live.erase(saved.id);
        return;
    }
    // If it was rewritten during this save, the pieces are of the old text.
    auto& live = m_live.at(saved.id);
    const bool isIntact = start == 0 ? live.message.text.startsWith(saved.text) : live.savedLength == start;
    live.savedLength = isIntact ? start + saved.text.size() : -1;
}

} // namespace cere
