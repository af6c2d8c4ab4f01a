#include "broker/permissions/gate/powersessions.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/storage/problems.h"

namespace cere {

using protocol::Lease;

Result<protocol::Conversation> PowerSessions::eligible(const QString& id, bool cli) const {
    const auto record = m_conversations.find(id);
    if (!record)
        return fail(record.error());
    const auto& conversation = record->summary;
    if (const auto idle = m_turns.checkIdle(conversation.id); !idle)
        return fail(idle.error());
    const auto refuse = [&](const QString& cause) {
        return fail(ErrorCode::InvalidParams,
                    u"Conversation %1 cannot have a power session: %2."_s.arg(conversation.id, cause));
    };
    if (conversation.temporary)
        return refuse(u"it is temporary"_s);
    if (conversation.project.isEmpty())
        return refuse(u"it has no project"_s);
    if (QFileInfo{conversation.project}.canonicalFilePath() != conversation.project)
        return refuse(u"its project folder has moved, or has become a link"_s);
    if (cli && conversation.readOnly)
        return refuse(u"it is read-only"_s);
    return conversation;
}

Result<Lease> PowerSessions::start(const protocol::PowerParams& params) {
    if (!params.cli && !params.computer)
        return fail(ErrorCode::InvalidParams, u"Choose CLI full access, computer control or both."_s);
    if (params.conversations.isEmpty())
        return fail(ErrorCode::InvalidParams, u"Choose at least one conversation."_s);

    Lease lease{.id = text::newId(),
                .cli = params.cli,
                .computer = params.computer,
                .expiresAt = QDateTime::currentMSecsSinceEpoch() + (params.minutes.value * 60'000)};
    for (const auto& id : params.conversations) {
        const auto conversation = eligible(id, params.cli);
        if (!conversation)
            return fail(conversation.error());
        if (!lease.project.isEmpty() && lease.project != conversation->project)
            return fail(ErrorCode::InvalidParams, u"A power session is for conversations of one project."_s);
        lease.project = conversation->project;
        lease.conversations.append(conversation->id);
    }
    lease.conversations.removeDuplicates();
    lease.conversations.sort();

    const auto renewed = std::ranges::find_if(m_leases, [&](const Lease& old) {
        return old.conversations == lease.conversations && old.cli == lease.cli &&
               old.computer == lease.computer;
    });
    if (renewed != m_leases.end()) {
        lease.id = renewed->id;
        m_leases.erase(renewed);
    }
    for (const auto& id : std::as_const(lease.conversations)) {
        if (const auto free = checkUnleased(id); !free)
            return fail(free.error());
    }
    m_leases.append(lease);
    m_deadlines.insert(lease.id, m_deadline.now() + (params.minutes.value * 60'000));
    announce();
    return lease;
}

Result<void> PowerSessions::checkUnleased(const QString& conversation) const {
    for (const auto& lease : m_leases) {
        if (lease.conversations.contains(conversation)) {
            return fail(ErrorCode::Conflict,
                        u"That conversation is in a power session. End it first, in Permissions or with "
                        "`cere power end %1`."_s.arg(lease.id));
        }
    }
    return {};
}

Task<Result<protocol::StopReply>> PowerSessions::end(protocol::EndPowerParams params) {
    const auto id = text::normalisedId(params.lease.value_or(QString{}));
    const auto isMeant = [&](const Lease& lease) { return !params.lease || lease.id == id; };
    if (params.lease && std::ranges::none_of(m_leases, isMeant)) {
        co_return fail(ErrorCode::NotFound,
                       u"There is no power session “%1”. It may have expired."_s.arg(text::elided(id, 80)));
    }
    co_return protocol::StopReply{.confirmed = co_await endWhere(isMeant, false)};
}

void PowerSessions::expire() {
    const auto isOver = [now = m_expiry.now(), uptime = m_deadline.now(),
                         deadlines = m_deadlines](const Lease& lease) {
        return lease.expiresAt <= now || deadlines[lease.id] <= uptime;
    };
    endWhere(isOver, true);
}

Task<bool> PowerSessions::endWhere(std::function<bool(const Lease&)> isOver, bool expired) {
    const auto before = m_leases;
    m_leases.removeIf(isOver);
    announce();
    std::vector<Task<bool>> stops;
    for (const auto& lease : before) {
        if (isOver(lease))
            stops.push_back(stopWork(lease, expired));
    }
    return allSucceed(std::move(stops));
}

Task<bool> PowerSessions::stopWork(Lease lease, bool expired) {
    auto owned = lease.conversations;
    for (const auto& id : m_turns.running()) {
        const auto record = m_conversations.find(id);
        if (record && lease.conversations.contains(record->summary.parent) && !owned.contains(id))
            owned.append(id);
    }
    std::vector<Task<bool>> stops;
    for (const auto& id : std::as_const(owned)) {
        if (auto* turn = m_turns.sinkOf(id))
            turn->notice(expired ? u"The power session expired, so this turn was stopped."_s
                                 : u"The power session was ended, so this turn was stopped."_s);
        stops.push_back(stopConversation(id));
    }
    const bool confirmed = co_await allSucceed(std::move(stops));
    if (!confirmed) {
        m_problems.raise(u"power"_s,
                         u"A power session in %1 is over, but Cere could not confirm that everything it "
                         "started has ended."_s.arg(paths::abbreviateHome(lease.project)));
    }
    emit ended({.lease = lease, .expired = expired, .confirmed = confirmed});
    co_return confirmed;
}

Task<bool> PowerSessions::stopConversation(QString id) {
    const auto stopped = co_await m_turns.stop({.conversation = id});
    co_return stopped && stopped->confirmed;
}

void PowerSessions::announce() {
    std::ranges::sort(m_leases, {}, &Lease::expiresAt);
    m_expiry.set(m_leases.isEmpty() ? std::nullopt : std::optional{m_leases.first().expiresAt});
    m_deadlines.removeIf([this](QHash<QString, qint64>::iterator each) {
        return std::ranges::count(m_leases, each.key(), &Lease::id) == 0;
    });
    m_deadline.set(m_leases.isEmpty() ? std::nullopt : std::optional{std::ranges::min(m_deadlines)});
    emit changed();
}

} // namespace cere
