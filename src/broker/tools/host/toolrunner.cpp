#include "broker/tools/host/toolrunner.h"

#include "base/text.h"
#include "broker/permissions/approvals.h"
#include "broker/permissions/gate/permissions.h"
#include "broker/providers/turnsink.h"
#include "protocol/permissionwords.h"

namespace cere {
namespace {

using protocol::Basis;
using protocol::Category;
using protocol::Risk;
using protocol::State;

Basis ruling(const Actor& actor, const ToolSpec& spec, Risk risk, const gate::Policy& policy) {
    const auto basis =
        gate::decide(actor, {.category = spec.category, .risk = risk, .readsOnly = spec.readsOnly}, policy);
    if (basis == Basis::NotForActor || !spec.offered || spec.offered(actor))
        return basis;
    return Basis::CategoryOff;
}

auto refused(Basis basis) {
    return fail(ErrorCode::Forbidden, gate::explainDenial(basis) + " Nothing was done."_L1);
}

auto stoppedEarly() {
    return fail(ErrorCode::Cancelled, u"It was stopped before it began."_s);
}

/// A stop may end the coroutine that owns the source, so it is requested through a copy.
void requestStop(std::stop_source source) {
    source.request_stop();
}

ToolOutcome outcomeOf(const Result<ToolOutput>& result) {
    if (result) {
        ToolOutcome outcome{.text = result->text};
        if (!result->png.isEmpty())
            outcome.images.append({.mime = u"image/png"_s, .bytes = result->png});
        return outcome;
    }
    const auto code = result.error().code;
    return {.state = code == ErrorCode::Forbidden   ? State::Denied
                     : code == ErrorCode::Cancelled ? State::Stopped
                                                    : State::Failed,
            .text = result.error().message};
}

} // namespace

ToolRunner::ToolRunner(const ToolRegistry& registry, Permissions& permissions, Approvals& approvals)
    : m_registry(registry), m_permissions(permissions), m_approvals(approvals) {
    connect(&permissions, &Permissions::policyChanged, this, &ToolRunner::stopRevoked);
}

QList<const ToolRegistry::Tool*> ToolRunner::offeredTo(const Actor& actor) const {
    const auto policy = m_permissions.policyIn(actor.conversation.id);
    QList<const ToolRegistry::Tool*> offered;
    for (const auto& [name, tool] : m_registry.all()) {
        const auto basis = ruling(actor, tool.spec, tool.spec.risk, policy);
        if (!protocol::denies(basis) || basis == Basis::NotAdmitted)
            offered.append(&tool);
    }
    return offered;
}

QList<protocol::CategoryAccess> ToolRunner::accessOf(const Actor& actor) const {
    const auto policy = m_permissions.policyIn(actor.conversation.id);
    // Any offered tool says more than one that is not, and a risky one more than a routine one.
    QMap<Category, std::tuple<bool, Risk, Basis>> telling;
    for (const auto& [name, tool] : m_registry.all()) {
        const auto basis = ruling(actor, tool.spec, tool.spec.risk, policy);
        const std::tuple candidate{!protocol::denies(basis) || basis == Basis::ReadOnly, tool.spec.risk,
                                   basis};
        telling[tool.spec.category] = std::max(candidate, telling.value(tool.spec.category, candidate));
    }
    QList<protocol::CategoryAccess> access;
    for (const auto& [category, best] : telling.asKeyValueRange())
        access.append({.category = category, .basis = std::get<Basis>(best)});
    return access;
}

Basis ToolRunner::ruleOn(const Use& use, Risk risk) const {
    return ruling(use.request.actor, use.tool->spec, risk,
                  m_permissions.policyIn(use.request.actor.conversation.id));
}

Task<ToolOutcome> ToolRunner::run(Request request, std::stop_token stop) {
    const auto* tool = m_registry.find(request.tool);
    if (tool == nullptr)
        co_return {.state = State::Failed,
                   .text = u"There is no tool “%1”."_s.arg(text::elided(request.tool, 80))};

    const auto& conversation = request.actor.conversation;
    const auto use = m_uses.insert(m_uses.end(), {.request = request,
                                                  .key = u"cere-tool-%1"_s.arg(++m_lastUse),
                                                  .tool = tool,
                                                  .risk = tool->spec.risk,
                                                  .record = {.conversation = conversation.id,
                                                             .provider = conversation.provider,
                                                             .project = conversation.project,
                                                             .tool = request.tool,
                                                             .summary = request.tool}});
    const std::stop_callback passOn{stop, [source = use->stop] { requestStop(source); }};
    auto outcome = outcomeOf(co_await attempt(&*use));
    if (use->revoked && outcome.state == State::Stopped) {
        use->record.basis = *use->revoked;
        outcome = {.state = State::Denied,
                   .text = u"%1 %2"_s.arg(gate::explainDenial(*use->revoked), outcome.text)};
    }
    log(*use, outcome.state);
    if (request.turn != nullptr) {
        request.turn->beginTool(use->key, request.tool); // In case it failed before it had a summary.
        request.turn->endTool(use->key, outcome.state, outcome.text);
    }
    const auto ended = use->ended;
    m_uses.erase(use);
    ended.resolveAfter(0ms, true); // After the caller has had the outcome.
    co_return outcome;
}

ToolTask ToolRunner::attempt(Use* use) {
    if (ruleOn(*use, use->risk) == Basis::NotAdmitted) {
        if (const auto admitted = co_await admitGuest(use); !admitted)
            co_return fail(admitted.error());
    }
    use->record.basis = ruleOn(*use, use->risk);
    if (protocol::denies(use->record.basis))
        co_return refused(use->record.basis);
    if (const auto counted = count(*use); !counted)
        co_return fail(counted.error());

    const ToolCall call{.actor = use->request.actor,
                        .stop = use->stop.get_token(),
                        .turn = use->request.turn,
                        .powered = use->record.basis == Basis::Powered,
                        .confirm = std::bind_front(&ToolRunner::clear, this, use, Risk::Critical)};
    const auto plan = co_await use->tool->plan(use->request.arguments, call);
    if (!plan)
        co_return fail(plan.error());
    if (call.turn != nullptr)
        call.turn->beginTool(use->key, plan->review.summary);
    // Queries and memories are the conversation's to keep, and to forget.
    if (const auto category = use->tool->spec.category;
        category != Category::Web && category != Category::Memory)
        use->record.summary = text::revealHidden(text::elided(plan->review.summary, 300));
    if (const auto cleared = co_await clear(use, plan->risk.value_or(use->risk), plan->review); !cleared)
        co_return fail(cleared.error());
    if (!use->tool->spec.readsOnly)
        log(*use, State::Working);
    co_return co_await plan->run();
}

Result<void> ToolRunner::count(const Use& use) {
    const auto& spec = use.tool->spec;
    if (spec.callsPerTurn == 0 || use.request.turn == nullptr ||
        ++m_callsThisTurn[use.request.actor.conversation.id][spec.category] <= spec.callsPerTurn)
        return {};
    return fail(ErrorCode::Unavailable,
                u"%1 is limited to %2 calls a turn. Answer with what you have."_s.arg(
                    protocol::labelOf(spec.category), QString::number(spec.callsPerTurn)));
}

Task<Result<void>> ToolRunner::admitGuest(Use* use) {
    const auto project = use->request.actor.conversation.project;
    // Calls that come together share one question.
    if (m_admissions.contains(project)) {
        const auto answer = m_admissions.value(project);
        co_return co_await answer;
    }
    const auto answer = m_admissions[project];
    const auto allowed = co_await ask(
        use,
        {.summary = u"Let agents from outside Cere use this project's memory"_s,
         .detail = u"Any agent that runs `cere mcp` in this folder can then use it, and may send what it "
                   "recalls to its vendor. This lasts until you revoke it in Permissions."_s});
    const auto admitted = allowed ? co_await m_permissions.grants().admit({.project = project}) : allowed;
    m_admissions.remove(project);
    answer.resolveAfter(0ms, admitted);
    co_return admitted;
}

Task<Result<void>> ToolRunner::clear(Use* use, Risk risk, Review review) {
    use->risk = risk;
    use->record.basis = ruleOn(*use, risk);
    if (protocol::denies(use->record.basis))
        co_return refused(use->record.basis);
    if (use->record.basis == Basis::Asked) {
        if (const auto allowed = co_await ask(use, std::move(review)); !allowed)
            co_return allowed;
    }
    if (use->stop.stop_requested())
        co_return stoppedEarly();
    co_return {};
}

Task<Result<void>> ToolRunner::ask(Use* use, Review review) {
    if (use->stop.stop_requested())
        co_return stoppedEarly();
    const auto kind = protocol::ApprovalKind::Tool;
    Verdict verdict;
    if (auto* turn = use->request.turn) {
        const auto key = use->key;
        auto asking = turn->ask(
            key, {.kind = kind, .summary = review.summary, .detail = review.detail, .image = review.image});
        // Withdrawing resumes this coroutine, which ends the callback, so it works on copies.
        const std::stop_callback withdraw{use->stop.get_token(),
                                          [turn, key] { turn->withdraw(QString{key}); }};
        verdict = co_await asking;
    } else {
        const auto& guest = use->request.actor.conversation;
        const auto ticket = m_approvals.request({.kind = kind,
                                                 .summary = review.summary,
                                                 .detail = review.detail,
                                                 .provider = guest.provider,
                                                 .title = u"An agent started outside Cere"_s,
                                                 .project = guest.project});
        const std::stop_callback withdraw{use->stop.get_token(),
                                          [this, id = ticket.id] { m_approvals.withdraw(QString{id}); }};
        verdict = co_await ticket.verdict;
    }
    if (verdict.decision == protocol::Decision::Denied)
        co_return fail(ErrorCode::Forbidden, u"The user said no. Do not try it another way."_s);
    if (!verdict.allowed())
        co_return stoppedEarly();
    co_return {};
}

void ToolRunner::log(Use& use, State state) {
    use.record.state = state;
    if (!use.request.actor.conversation.temporary)
        m_permissions.log().keep(use.record);
}

void ToolRunner::stopRevoked() {
    std::vector<std::stop_source> revoked;
    for (auto& use : m_uses) {
        const auto basis = ruleOn(use, use.risk);
        const bool unasked = protocol::allows(use.record.basis);
        // A guest that waits to be admitted has nothing to lose yet.
        const bool denied = protocol::denies(basis) && (basis != Basis::NotAdmitted || unasked);
        if (denied || (basis == Basis::Asked && unasked)) {
            use.revoked = basis;
            revoked.push_back(use.stop);
        }
    }
    std::ranges::for_each(revoked, requestStop);
}

Task<> ToolRunner::finish(QString conversation) {
    std::vector<std::pair<std::stop_source, Promise<bool>>> open;
    for (const auto& use : m_uses) {
        if (use.request.actor.conversation.id == conversation)
            open.emplace_back(use.stop, use.ended);
    }
    for (const auto& [stop, ended] : open)
        requestStop(stop);
    for (const auto& [stop, ended] : open)
        co_await ended;
    m_callsThisTurn.remove(conversation);
}

} // namespace cere
