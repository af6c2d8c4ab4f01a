#include "cli/approvaltext.h"
#include "cli/command.h"
#include "cli/console.h"

namespace cere::cli {
namespace {

Outcome listPending(Invocation* invocation) {
    const auto approvals = co_await invocation->call(protocol::listApprovals);
    if (!approvals)
        co_return fail(approvals.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*approvals));
        co_return {};
    }
    for (const auto& approval : *approvals)
        console::printLine(describe(approval) + u'\n');
    console::remark(approvals->isEmpty() ? u"Nothing is waiting."_s
                                         : u"Answer with `cere approve ID` or `cere deny ID`."_s);
    co_return {};
}

template <bool Allow>
Outcome answer(Invocation* invocation) {
    const auto outcome = co_await invocation->call(protocol::answerApproval,
                                                   {.approval = invocation->word(0), .allow = Allow});
    if (!outcome)
        co_return fail(outcome.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*outcome));
    co_return {};
}

} // namespace

QList<Command> approvalCommands() {
    return {{.name = u"pending"_s, .summary = u"Show the approvals that are waiting."_s, .run = listPending},
            {.name = u"approve"_s,
             .arguments = u"ID"_s,
             .summary = u"Allow one request, once."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = answer<true>},
            {.name = u"deny"_s,
             .arguments = u"ID"_s,
             .summary = u"Refuse one request. The turn goes on."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = answer<false>}};
}

} // namespace cere::cli
