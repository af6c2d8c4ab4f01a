#include "broker/terminals/terminals.h"

#include "base/descriptor.h"
#include "base/text.h"
#include "broker/history/takeovers.h"
#include "broker/permissions/approvals.h"
#include "broker/providers/agents/claude/claudetools.h"
#include "broker/settings/settings.h"
#include "broker/terminals/terminalwindow.h"
#include "protocol/attentionsettings.h"
#include "protocol/permissionsettings.h"
#include "protocol/rpc/server.h"

#include <QSocketNotifier>

#include <sys/syscall.h>

namespace cere {
namespace {

using protocol::State;

constexpr qsizetype endedLimit = 10;
/// Codex shows no prompt of its own meanwhile.
constexpr auto codexAnswerLimit = 30s;

QString toolIn(const QJsonObject& input) {
    return claude::toolSummary(input["tool_name"_L1].toString(), input["tool_input"_L1].toObject(), {});
}

auto noTerminal(const QString& id) {
    return fail(ErrorCode::NotFound,
                u"There is no linked terminal “%1”. `cere overview` lists them."_s.arg(text::elided(id, 80)));
}

/// The state in which `event` leaves a turn that it ends.
std::optional<State> endingBy(const QString& event, const QJsonObject& input) {
    if (event == "Stop"_L1)
        return State::Completed;
    if (event == "StopFailure"_L1)
        return State::Failed;
    // Claude Code has no event for Esc, but reports a prompt that has been idle for a minute.
    if (event == "Interrupt"_L1 || input["notification_type"_L1] == "idle_prompt"_L1)
        return State::Stopped;
    return {};
}

} // namespace

Terminals::Terminals(const Settings& settings, Approvals& approvals, Takeovers& takeovers)
    : m_settings(settings), m_approvals(approvals), m_takeovers(takeovers) {}

Terminals::Terminal* Terminals::find(const QString& id) {
    for (auto& [pid, terminal] : m_live) {
        if (terminal.entry.id == text::normalisedId(id))
            return &terminal;
    }
    return nullptr;
}

Terminals::Terminal* Terminals::adopt(const protocol::TerminalOrigin& origin, const QString& project) {
    const auto pid = origin.pid.value;
    if (const auto known = m_live.find(pid); known != m_live.end())
        return &known->second;
    const auto process = std::make_shared<Descriptor>(static_cast<int>(::syscall(SYS_pidfd_open, pid, 0)));
    if (!*process)
        return nullptr;
    auto* exit = new QSocketNotifier{process->get(), QSocketNotifier::Read, this};
    connect(exit, &QSocketNotifier::activated, this, [this, exit, process, pid] {
        exit->setEnabled(false);
        exit->deleteLater();
        remove(pid);
    });
    return &(m_live[pid] = {.origin = origin,
                            .entry = {.id = text::newId(),
                                      .terminal = true,
                                      .provider = origin.provider.value,
                                      .project = QFileInfo{project}.canonicalFilePath()}});
}

Result<protocol::LinkReply> Terminals::link(const protocol::LinkParams& params) {
    auto* terminal = adopt(params.origin, params.project.value);
    if (terminal == nullptr)
        return noTerminal(QString::number(params.origin.pid.value));
    publish(*terminal);
    noteWindow(terminal->entry.id, terminal->origin);
    return protocol::LinkReply{.skipsPrompts = m_settings.get(settings::skipCliPrompts)};
}

Result<protocol::HookReply> Terminals::report(const protocol::HookParams& params, QObject& hook) {
    const auto input = QJsonDocument::fromJson(params.input.toUtf8()).object();
    auto* terminal = adopt(params.origin, input["cwd"_L1].toString());
    if (terminal == nullptr)
        return noTerminal(QString::number(params.origin.pid.value));
    publish(*terminal); // It may be new, and should be known before it asks.
    protocol::HookReply reply;
    if (params.event.value == "PermissionRequest"_L1)
        reply.asks = ask(*terminal, input, hook);
    else
        follow(*terminal, params.event.value, input);
    publish(*terminal);
    return reply;
}

void Terminals::follow(Terminal& terminal, const QString& event, const QJsonObject& input) {
    auto& entry = terminal.entry;
    const bool begins = event == "UserPromptSubmit"_L1;
    const auto session = input["session_id"_L1].toString();
    const bool hasHistory = begins || event == "Stop"_L1 || input["source"_L1] == "resume"_L1;
    if (hasHistory && !session.isEmpty() && !input.contains("agent_id"_L1) &&
        std::exchange(terminal.session, session) != session)
        entry.title.clear();

    if (begins) {
        const auto prompt = text::withoutControls(input["prompt"_L1].toString().left(400)).simplified();
        entry.title = entry.title.isEmpty() ? text::elided(prompt, 80) : entry.title;
        dropPrompts(terminal);
        entry.state = State::Working;
        noteWindow(entry.id, terminal.origin);
    } else if (event.startsWith("PostToolUse"_L1)) {
        // Claude Code runs other tools while one waits.
        dropPrompts(terminal, entry.provider == "claude"_L1 ? toolIn(input) : QString{});
    } else if (const auto ending = endingBy(event, input);
               ending && (ending != State::Stopped || isBusy(entry.state))) {
        dropPrompts(terminal);
        entry.state = *ending;
        entry.unread = ending != State::Stopped;
    }
}

bool Terminals::ask(Terminal& terminal, const QJsonObject& input, QObject& hook) {
    const auto& entry = terminal.entry;
    const auto tool = input["tool_name"_L1].toString();
    const auto request = claude::approvalFor(tool, input["tool_input"_L1].toObject(), entry.project);
    const bool isCodex = entry.provider == "codex"_L1;
    // A question or a plan needs more than a yes or a no.
    const bool isPlain =
        !request.summary.isEmpty() && request.questions.isEmpty() && tool != "ExitPlanMode"_L1;
    if (!isPlain || (isCodex && !m_settings.get(settings::terminalAnswersCodex))) {
        terminal.prompts.append({.tool = toolIn(input)});
        return false;
    }
    const auto ticket = m_approvals.request({.kind = request.kind,
                                             .summary = request.summary,
                                             .reason = request.reason,
                                             .detail = request.detail,
                                             .provider = entry.provider,
                                             .title = u"In a terminal: "_s + entry.title,
                                             .project = input["cwd"_L1].toString(entry.project)},
                                            entry.id);
    terminal.prompts.append({.tool = toolIn(input), .approval = ticket.id});
    m_verdicts.insert(&hook, ticket.verdict);
    const auto withdraw = [this, id = ticket.id] { m_approvals.withdraw(id); };
    connect(&hook, &QObject::destroyed, this, [this, withdraw](QObject* gone) {
        m_verdicts.remove(gone);
        withdraw();
    });
    if (isCodex)
        QTimer::singleShot(codexAnswerLimit, this, withdraw);
    awaitAnswer(entry.id, ticket.id, ticket.verdict);
    return true;
}

Task<> Terminals::awaitAnswer(QString id, QString approval, Promise<Verdict> verdict) {
    const auto decision = (co_await verdict).decision;
    auto* terminal = find(id);
    if (terminal == nullptr)
        co_return;
    const auto prompt = std::ranges::find(terminal->prompts, approval, &Prompt::approval);
    if (prompt == terminal->prompts.end())
        co_return;
    if (decision == protocol::Decision::Withdrawn)
        prompt->approval.clear();
    else
        terminal->prompts.erase(prompt);
    publish(*terminal);
}

Task<protocol::HookVerdict> Terminals::verdictFor(QObject* hook) {
    if (!m_verdicts.contains(hook))
        co_return {};
    const auto verdict = m_verdicts.take(hook);
    co_return {.decision = (co_await verdict).decision};
}

void Terminals::dropPrompts(Terminal& terminal, const QString& tool) {
    const auto isOver = [&](const Prompt& prompt) {
        return tool.isEmpty() || prompt.tool.isEmpty() || prompt.tool == tool;
    };
    const auto prompts = terminal.prompts;
    terminal.prompts.removeIf(isOver);
    for (const auto& prompt : prompts) {
        if (isOver(prompt))
            m_approvals.withdraw(prompt.approval);
    }
}

void Terminals::publish(Terminal& terminal) {
    auto& entry = terminal.entry;
    if (!terminal.prompts.isEmpty())
        entry.state = State::Waiting;
    else if (entry.state == State::Waiting)
        entry.state = State::Working;
    entry.ownPrompt = !terminal.prompts.isEmpty() &&
                      std::ranges::all_of(terminal.prompts, &QString::isEmpty, &Prompt::approval);
    entry.unread = entry.unread && !isBusy(entry.state);
    if (entry.since == 0 || entry.state != terminal.published.state)
        entry.since = QDateTime::currentMSecsSinceEpoch();
    if (std::exchange(terminal.published, entry) != entry)
        emit changed(entry);
}

void Terminals::remove(qint64 pid) {
    auto terminal = m_live.extract(pid).mapped();
    dropPrompts(terminal);
    if (!terminal.session.isEmpty()) {
        terminal.entry.state = State::Stopped;
        terminal.entry.unread = terminal.entry.ownPrompt = false;
        terminal.entry.since = QDateTime::currentMSecsSinceEpoch();
        m_ended.removeIf([&](const Terminal& earlier) { return earlier.session == terminal.session; });
        m_ended.prepend(terminal);
        m_ended = m_ended.mid(0, endedLimit);
    }
    emit left(terminal.entry.id);
}

QList<protocol::OverviewEntry> Terminals::ended() const {
    QList<protocol::OverviewEntry> entries;
    for (const auto& terminal : m_ended)
        entries.append(terminal.entry);
    return entries;
}

Task<> Terminals::noteWindow(QString id, protocol::TerminalOrigin origin) {
    const auto window = co_await terminalwindow::focused(origin);
    if (auto* terminal = find(id); terminal != nullptr && !window.isEmpty())
        terminal->window = window;
}

Task<bool> Terminals::checkWatched(QString id) {
    auto* terminal = find(id);
    const auto window = terminal == nullptr ? QString{} : co_await terminalwindow::focused(terminal->origin);
    terminal = find(id);
    if (terminal == nullptr || window.isEmpty() || window != terminal->window)
        co_return false;
    terminal->entry.unread = false;
    publish(*terminal);
    co_return true;
}

Task<Result<void>> Terminals::focus(protocol::TerminalChoice choice) {
    auto* terminal = find(choice.terminal);
    if (terminal == nullptr)
        co_return noTerminal(choice.terminal);
    terminal->entry.unread = false;
    publish(*terminal);
    co_return co_await terminalwindow::focus(terminal->origin, terminal->window);
}

Task<Result<protocol::ConversationRef>> Terminals::takeOver(protocol::TerminalChoice choice) {
    const auto id = text::normalisedId(choice.terminal);
    const auto isChosen = [&](const Terminal& terminal) { return terminal.entry.id == id; };
    const auto chosen = std::ranges::find_if(m_ended, isChosen);
    const auto holdsIt = [&](const Terminal& live) {
        return isChosen(live) || (chosen != m_ended.end() && live.session == chosen->session);
    };
    if (std::ranges::any_of(m_live | std::views::values, holdsIt))
        co_return fail(ErrorCode::Conflict,
                       u"That conversation is still open in a terminal. Exit it there first."_s);
    if (chosen == m_ended.end())
        co_return noTerminal(choice.terminal);
    const auto made = co_await m_takeovers.takeOver(
        {.provider = {chosen->entry.provider},
         .id = {chosen->session},
         .stopped = true,
         .trust = choice.trust.value_or(false) || m_settings.get(settings::skipCliPrompts)});
    if (!made)
        co_return fail(made.error());
    m_ended.removeIf(isChosen);
    emit left(id);
    co_return protocol::ConversationRef{.conversation = made->id};
}

void Terminals::serve(rpc::Server& server) {
    server.add(protocol::linkTerminal, std::bind_front(&Terminals::link, this));
    server.add(protocol::reportHook, std::bind_front(&Terminals::report, this));
    server.add(protocol::awaitVerdict,
               [this](const protocol::TerminalOrigin&, rpc::Peer& hook) { return verdictFor(&hook); });
    server.add(protocol::focusTerminal, std::bind_front(&Terminals::focus, this));
    server.add(protocol::takeOverTerminal, std::bind_front(&Terminals::takeOver, this));
}

} // namespace cere
