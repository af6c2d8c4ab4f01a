#include "broker/delegation/delegationtools.h"

#include "base/paths.h"
#include "base/text.h"
#include "broker/tools/registry/toolregistry.h"

namespace cere {
namespace delegating {

/// The agents whose approvals and stops Cere can answer for.
enum class Delegate { Codex, Claude };
BOOST_DESCRIBE_ENUM(Delegate, Codex, Claude)

using Prompt = json::Text<1, 100'000>;
using TaskId = json::Text<1, 40>;

struct Start {
    Delegate provider = Delegate::Codex;
    Prompt prompt;
};
BOOST_DESCRIBE_STRUCT(Start, (), (provider, prompt))

struct FollowUp {
    TaskId task;
    Prompt prompt;
};
BOOST_DESCRIBE_STRUCT(FollowUp, (), (task, prompt))

struct Wait {
    TaskId task;
    std::optional<json::Int<1, 3600>> seconds;
};
BOOST_DESCRIBE_STRUCT(Wait, (), (task, seconds))

struct TaskRef {
    TaskId task;
};
BOOST_DESCRIBE_STRUCT(TaskRef, (), (task))

} // namespace delegating

namespace {

using namespace delegating;
using protocol::Category;
using protocol::Risk;

QString agentName(const QString& provider) {
    return provider == "codex"_L1 ? u"Codex"_s : u"Claude Code"_s;
}

Result<void> checkTask(const Delegation& delegation, const ToolCall& call, const Prompt& prompt) {
    if (text::isBlank(prompt.value))
        return fail(ErrorCode::InvalidParams, u"The prompt is empty."_s);
    return delegation.checkRoom(call.actor.conversation.id);
}

Result<Plan> planStart(Delegation* delegation, const Start& params, const ToolCall& call) {
    if (const auto checked = checkTask(*delegation, call, params.prompt); !checked)
        return fail(checked.error());
    const auto provider = json::nameOf(params.provider);
    const auto summary = u"Start %1 in %2 with this prompt, and trust that folder's own configuration"_s.arg(
        agentName(provider), paths::abbreviateHome(call.actor.conversation.project));
    return Plan{.review = {.summary = summary, .detail = params.prompt.value},
                .run = std::bind_front(&Delegation::start, delegation, call, provider, params.prompt.value)};
}

Result<Plan> planFollowUp(Delegation* delegation, const FollowUp& params, const ToolCall& call) {
    const auto task = delegation->find(call.actor.conversation.id, params.task.value);
    if (const auto checked = task ? checkTask(*delegation, call, params.prompt) : fail(task.error());
        !checked)
        return fail(checked.error());
    if (protocol::isBusy(task->state))
        return fail(ErrorCode::Conflict,
                    u"Task %1 is still working. Wait for it or stop it."_s.arg(task->id));
    return Plan{
        .review = {.summary = u"Send this prompt to %1, task %2"_s.arg(agentName(task->provider), task->id),
                   .detail = params.prompt.value},
        .run = std::bind_front(&Delegation::followUp, delegation, call, task->id, params.prompt.value)};
}

} // namespace

void addTools(ToolRegistry& tools, Delegation& delegation) {
    tools.addPlanned<Start>(
        {.name = "task_start",
         .description =
             "Hands a task to a coding agent, codex or claude, in this project, and gives the task's id. "
             "The agent sees only the prompt, so make it complete. The user reviews it.",
         .category = Category::Delegation,
         .risk = Risk::Reviewed},
        [&](const Start& params, const ToolCall& call) {
            return ToolRegistry::ready(planStart(&delegation, params, call));
        });
    tools.addPlanned<FollowUp>(
        {.name = "task_follow_up",
         .description =
             "Sends another prompt to a task of yours that has ended its turn. The user reviews it.",
         .category = Category::Delegation,
         .risk = Risk::Reviewed},
        [&](const FollowUp& params, const ToolCall& call) {
            return ToolRegistry::ready(planFollowUp(&delegation, params, call));
        });
    tools.add<Wait>(
        {.name = "task_wait",
         .description =
             "Waits for a task of yours to end its turn, for ten minutes unless you give seconds. Gives "
             "its state and its reply.",
         .category = Category::Delegation,
         .risk = Risk::Routine,
         .readsOnly = true},
        [](const Wait& params) { return u"Wait for task "_s + params.task.value; },
        [&](const Wait& params, const ToolCall& call) {
            return delegation.read(call, params.task.value,
                                   1s * (params.seconds ? params.seconds->value : 600));
        });
    tools.add<TaskRef>(
        {.name = "task_read",
         .description = "Gives the state of a task of yours and its reply so far, at once.",
         .category = Category::Delegation,
         .risk = Risk::Routine,
         .readsOnly = true},
        [](const TaskRef& params) { return u"Read task "_s + params.task.value; },
        [&](const TaskRef& params, const ToolCall& call) {
            return delegation.read(call, params.task.value, 0s);
        });
    tools.add<TaskRef>(
        {.name = "task_stop",
         .description = "Stops a task of yours.",
         .category = Category::Delegation,
         .risk = Risk::Routine},
        [](const TaskRef& params) { return u"Stop task "_s + params.task.value; },
        [&](const TaskRef& params, const ToolCall& call) {
            return delegation.stop(call, params.task.value);
        });
}

} // namespace cere
