#include "base/text.h"
#include "cli/results.h"
#include "protocol/checkouts.h"
#include "protocol/steering.h"

namespace cere::cli {
namespace {

protocol::StepParams chosenStep(const Invocation& invocation) {
    return {.conversation = invocation.word(0),
            .step = invocation.has(u"step"_s) ? std::optional{invocation.value(u"step"_s).toLongLong()}
                                              : std::nullopt};
}

void printChanges(const protocol::Changes& changes) {
    QList<QStringList> rows;
    for (const auto& file : changes.files)
        rows.append({json::nameOf(file.kind), u"+%1 -%2"_s.arg(file.added).arg(file.removed),
                     text::revealHidden(file.path), file.obstacle});
    if (changes.step == 0)
        console::remark(u"It has no checkpoints. They are for agents, unless read-only or temporary."_s);
    else if (!changes.problem.isEmpty())
        console::remark(u"What step %1 changed is not known. "_s.arg(changes.step) + changes.problem);
    else
        console::remark(
            (rows.isEmpty() ? u"Step %1 changed nothing."_s : u"Step %1 changed:"_s).arg(changes.step));
    console::printTable(rows);
}

Outcome showChanges(Invocation* invocation) {
    const auto changes = co_await invocation->call(protocol::getChanges, chosenStep(*invocation));
    if (!changes || changes->files.isEmpty() || !invocation->has(u"diff"_s) || invocation->wantsJson())
        co_return present(invocation, changes, printChanges);
    for (const auto& file : changes->files) {
        const auto diff = co_await invocation->call(
            protocol::getDiff,
            {.conversation = invocation->word(0), .step = changes->step, .path = file.path});
        if (!diff)
            co_return fail(diff.error());
        console::print(u"--- a/%1\n+++ b/%1\n%2"_s.arg(file.path, *diff));
    }
    co_return {};
}

Outcome undoStep(Invocation* invocation) {
    const auto changes = co_await invocation->call(protocol::getChanges, chosenStep(*invocation));
    if (!changes || changes->files.isEmpty())
        co_return fail(
            changes ? Error{.code = ErrorCode::NotFound,
                            .message = u"There is nothing to undo. %1"_s.arg(changes->problem).trimmed()}
                    : changes.error());
    if (!invocation->has(u"yes"_s)) {
        std::ignore = present(invocation, changes, printChanges);
        co_return fail(ErrorCode::Cancelled, changes->obstacle.isEmpty()
                                                 ? u"To put these files back, add --yes."_s
                                                 : changes->obstacle);
    }
    const auto undone = co_await invocation->call(
        protocol::undoChanges,
        {.conversation = invocation->word(0), .step = changes->step, .partly = invocation->has(u"partly"_s)});
    co_return present(invocation, undone, printChanges);
}

Outcome manageWorktree(Invocation* invocation) {
    if (!invocation->has(u"remove"_s)) {
        const auto worktree =
            co_await invocation->call(protocol::getWorktree, {.conversation = invocation->word(0)});
        if (worktree && worktree->folder.isEmpty())
            co_return fail(ErrorCode::NotFound,
                           u"It has no worktree. `cere ask --worktree` starts one that does."_s);
        co_return present(invocation, worktree, [](const protocol::Worktree& found) {
            console::remark(u"On the branch %1, in:"_s.arg(found.branch));
            console::printLine(found.folder);
        });
    }
    if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
        co_return connected;
    const auto removal = co_await invocation->broker().callPatiently(
        protocol::removeWorktree,
        {.conversation = invocation->word(0), .confirmation = invocation->value(u"discard"_s)});
    const auto shown = present(invocation, removal, [](const protocol::WorktreeRemoval& outcome) {
        for (const auto& loss : outcome.losses)
            console::printLine(loss);
    });
    if (!removal || removal->removed)
        co_return shown;
    co_return fail(
        ErrorCode::Conflict,
        u"That would be lost. To remove it all the same, add --discard %1."_s.arg(removal->confirmation));
}

Outcome steerTurn(Invocation* invocation) {
    co_return present(invocation,
                      co_await invocation->call(protocol::steerConversation,
                                                {.conversation = invocation->word(0),
                                                 .text = {invocation->words().sliced(1).join(u' ')}}));
}

Outcome showQuotas(Invocation* invocation) {
    co_return present(
        invocation, co_await invocation->call(protocol::listQuotas),
        [](const QList<protocol::Quota>& quotas) {
            QList<QStringList> rows;
            for (const auto& quota : quotas)
                rows.append({quota.provider, quota.window, protocol::quotaText(quota)});
            console::printTable(rows);
            if (rows.isEmpty())
                console::remark(
                    u"No agent has reported a limit yet. They do so during a turn, on a subscription."_s);
        });
}

} // namespace

QList<Command> changeCommands() {
    const QCommandLineOption step{u"step"_s, u"An earlier turn or undo, instead of the latest."_s, u"N"_s};
    return {{.name = u"changes"_s,
             .arguments = u"ID"_s,
             .summary = u"List the files that an agent's turn changed."_s,
             .options = {step, {u"diff"_s, u"Show the changed lines."_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = showChanges},
            {.name = u"undo"_s,
             .arguments = u"ID"_s,
             .summary = u"Put those files back. A second undo takes that back."_s,
             .options = {step,
                         {u"yes"_s, u"Do it. Without this, the files are only listed."_s},
                         {u"partly"_s, u"Leave the files that have changed since, instead of refusing."_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = undoStep},
            {.name = u"worktree"_s,
             .arguments = u"ID"_s,
             .summary = u"Show or remove a conversation's Git worktree."_s,
             .options = {{u"remove"_s, u"Remove it with its branch, unless work would be lost."_s},
                         {u"discard"_s, u"Confirm the losses that --remove listed."_s, u"CODE"_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = manageWorktree},
            {.name = u"steer"_s,
             .arguments = u"ID TEXT"_s,
             .summary = u"Add a message to the turn that an agent is running."_s,
             .minWords = 2,
             .maxWords = anyNumber,
             .run = steerTurn},
            {.name = u"quota"_s,
             .summary = u"Show the plan limits that agents have reported."_s,
             .run = showQuotas}};
}

} // namespace cere::cli
