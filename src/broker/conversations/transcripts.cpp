#include "broker/conversations/transcripts.h"

#include "broker/conversations/tables.h"

namespace cere {

using protocol::Message;
using protocol::State;

Transcripts::Transcripts(sql::Database& database, Autosave& autosave)
    : m_database(database), m_autosave(autosave) {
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
    m_live[message.id] = {.message = message};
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
    const auto end = before.value_or(std::numeric_limits<qint64>::max());
    auto page = co_await m_database.run(
        [=](sql::Connection& connection) { return tables::messages(connection, conversation, end, limit); });
    // Results come back in order, so whatever this read missed is still live.
    if (page)
        overlayLive(*page, conversation, end, limit);
    co_return page;
}

void Transcripts::overlayLive(protocol::MessagePage& page, const QString& conversation, qint64 before,
                              qint64 limit) const {
    auto& messages = page.messages;
    const auto first = page.more ? messages.first().id : 0;
    for (auto live = m_live.lower_bound(first); live != m_live.end() && live->first < before; ++live) {
        const auto& message = live->second.message;
        if (message.conversation != conversation)
            continue;
        const auto place = std::ranges::lower_bound(messages, message.id, {}, &Message::id);
        if (place != messages.end() && place->id == message.id)
            *place = message;
        else
            messages.insert(place, message);
    }
    if (messages.size() > limit) {
        messages.remove(0, messages.size() - limit);
        page.more = true;
    }
}

Autosave::Changes Transcripts::unsavedChanges() {
    QList<Live> changes;
    for (const auto& [id, live] : m_live) {
        const bool open = live.message.state == State::Working;
        if (open && live.savedLength == live.message.text.size())
            continue;
        const auto start = open ? std::max(qsizetype{0}, live.savedLength) : 0;
        changes.append({.message = live.message, .savedLength = start});
        if (open)
            changes.last().message.text = QStringView{live.message.text}.sliced(start).toString();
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
        for (const auto& [message, start] : changes) {
            if (message.state == State::Working)
                m_live.at(message.id).savedLength = start + message.text.size();
            else
                m_live.erase(message.id);
        }
    };
    return {.write = write, .onSaved = onSaved};
}

} // namespace cere
