#include "broker/attention/roster.h"

#include "broker/conversations/conversations.h"
#include "broker/providers/agents/workfolder.h"
#include "broker/terminals/terminals.h"
#include "protocol/rpc/server.h"

namespace cere {
namespace {

using protocol::OverviewEntry;
using protocol::State;

/// Of an entry that needs nothing: it has ended, and has been read.
constexpr int settledRank = 3;
constexpr qsizetype mostSettled = 100;

bool isRecent(qint64 time) {
    return std::chrono::milliseconds{QDateTime::currentMSecsSinceEpoch() - time} < 24h;
}

std::pair<int, qint64> urgencyOf(const OverviewEntry& entry) {
    if (entry.state == State::Waiting)
        return {0, entry.since};
    if (entry.unread)
        return {1, entry.since};
    return entry.state == State::Working ? std::pair{2, entry.since} : std::pair{settledRank, -entry.since};
}

protocol::Tally tallyOf(const QList<OverviewEntry>& entries) {
    protocol::Tally tally;
    for (const auto& entry : entries) {
        if (entry.state == State::Working)
            ++tally.working;
        else if (entry.state == State::Waiting)
            ++tally.waiting;
        else if (entry.unread)
            ++(entry.hasFailed() ? tally.failed : tally.done);
        tally.ownPrompts += entry.ownPrompt ? 1 : 0;
    }
    return tally;
}

} // namespace

Roster::Roster(const Conversations& conversations, const Terminals& terminals)
    : m_conversations(conversations), m_terminals(terminals) {
    m_announcement.setSingleShot(true);
    m_announcement.callOnTimeout(this, [this] {
        dropOldEntries();
        emit changed(tally());
    });
    conversations.visit([this](const protocol::Conversation& conversation) {
        follow(conversation);
        return isRecent(conversation.updatedAt);
    });
    connect(&conversations, &Conversations::changed, this, &Roster::follow);
    connect(&conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& ref) { remove(ref.conversation); });
    connect(&terminals, &Terminals::changed, this, &Roster::put);
    connect(&terminals, &Terminals::left, this, &Roster::remove);
}

void Roster::follow(const protocol::Conversation& conversation) {
    const bool belongs =
        isBusy(conversation.state) ||
        (conversation.state != State::Idle && !conversation.archived && isRecent(conversation.updatedAt));
    if (!belongs) {
        if (m_entries.contains(conversation.id))
            remove(conversation.id);
        return;
    }
    const auto before = m_entries.value(conversation.id);
    const auto waitingSince =
        before.state == State::Waiting ? before.since : QDateTime::currentMSecsSinceEpoch();
    put({.id = conversation.id,
         .provider = conversation.provider,
         .title = conversation.title,
         .project = conversation.project,
         .state = conversation.state,
         .since = conversation.state == State::Waiting ? waitingSince : conversation.updatedAt,
         .unread = conversation.unread && !isBusy(conversation.state)});
}

void Roster::put(const OverviewEntry& entry) {
    if (std::exchange(m_entries[entry.id], entry) == entry)
        return;
    m_announcement.start();
    emit moved(entry.id);
}

void Roster::remove(const QString& id) {
    m_entries.remove(id);
    m_announcement.start();
    emit moved(id);
}

void Roster::dropOldEntries() {
    m_entries.removeIf([](decltype(m_entries)::iterator entry) {
        return !entry->terminal && !isBusy(entry->state) && !isRecent(entry->since);
    });
}

std::optional<OverviewEntry> Roster::find(const QString& id) const {
    return m_entries.contains(id) ? std::optional{m_entries[id]} : std::nullopt;
}

protocol::Tally Roster::tally() const {
    return tallyOf(m_entries.values());
}

protocol::Overview Roster::overview(const std::function<bool(const QString&)>& isVisible) {
    dropOldEntries();
    auto entries = m_entries.values();
    entries.removeIf([&](const OverviewEntry& entry) { return !isVisible(entry.id); });
    const auto counted = tallyOf(entries);
    std::ranges::sort(entries, {}, urgencyOf);
    const auto settled = std::ranges::find_if(
        entries, [](const OverviewEntry& entry) { return urgencyOf(entry).first == settledRank; });
    entries.resize(std::min<qsizetype>(entries.size(), settled - entries.begin() + mostSettled));
    for (auto& entry : entries) {
        if (const auto record = m_conversations.find(entry.id))
            entry.branch = worktreeIn(record->memo).branch;
    }
    return {.tally = counted, .entries = entries};
}

void Roster::serve(rpc::Server& server) {
    server.add(protocol::getOverview, [this](const protocol::OverviewParams& params, rpc::Peer& peer) {
        if (params.watch.value_or(false))
            peer.subscribe(protocol::overviewTopic);
        auto all = overview([](const QString&) { return true; });
        all.ended = m_terminals.ended();
        return all;
    });
    server.forward(protocol::overviewChanged, this, &Roster::changed);
}

} // namespace cere
