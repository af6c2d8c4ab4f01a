#include "cli/command.h"
#include "cli/console.h"
#include "protocol/telemetry.h"
#include "protocol/telemetrysettings.h"

namespace cere::cli {
namespace {

void printTelemetryStatus(const protocol::TelemetryStatus& status) {
    if (!status.enabled) {
        console::printLine(u"Telemetry is off. `cere config set telemetry.enabled true` turns it on."_s);
        return;
    }
    console::printTable({{u"State"_s, status.paused     ? u"paused"_s
                                      : status.degraded ? u"degraded"_s
                                                        : u"collecting"_s},
                         {u"Socket"_s, status.listening ? u"listening"_s : u"closed"_s},
                         {u"Shells"_s, QString::number(status.shells)},
                         {u"Events"_s, u"%1 received, %2 dropped"_s.arg(status.received).arg(status.dropped)},
                         {u"Watched folders"_s, QString::number(status.watches)},
                         {u"Sent to"_s, u"Ollama and APIs; not to agents, which save what they are sent"_s}});
    for (const auto& problem : status.problems)
        console::printLine(problem);
}

Outcome printTelemetryReport(Invocation* invocation) {
    const auto report = co_await invocation->call(protocol::telemetryReport, {.folder = QDir::currentPath()});
    if (!report)
        co_return fail(report.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*report));
    else if (report->text.isEmpty())
        console::remark(u"A model would get nothing in this folder."_s);
    else
        console::printLine(report->text);
    co_return {};
}

Outcome controlTelemetry(Invocation* invocation) {
    const auto action = invocation->word(0).toLower();
    if (action == "report"_L1)
        co_return co_await printTelemetryReport(invocation);
    if (action == "pause"_L1 || action == "resume"_L1) {
        const auto set = co_await invocation->call(
            protocol::setSetting,
            {.key = QLatin1StringView{settings::telemetryPaused.spec.key}, .value = action == "pause"_L1});
        if (!set)
            co_return fail(set.error());
    } else if (action != "status"_L1 && action != "clear"_L1) {
        co_return fail(ErrorCode::InvalidParams,
                       u"Use `cere telemetry status`, `report`, `pause`, `resume` or `clear`."_s);
    }
    const auto status = co_await invocation->call(action == "clear"_L1 ? protocol::clearTelemetry
                                                                       : protocol::telemetryStatus);
    if (!status)
        co_return fail(status.error());
    if (invocation->wantsJson())
        console::printJson(json::write(*status));
    else
        printTelemetryStatus(*status);
    co_return {};
}

Outcome askAboutFailure(Invocation* invocation) {
    const auto failure = co_await invocation->call(protocol::draftFailure, {.folder = QDir::currentPath()});
    if (!failure)
        co_return fail(failure.error());
    if (invocation->wantsJson()) {
        console::printJson(json::write(*failure));
        co_return {};
    }
    console::printLine(failure->question);
    const auto windows = interfaceCommands();
    if (!co_await std::ranges::find(windows, u"show"_s, &Command::name)->run(invocation))
        console::remark(u"No window could be opened. The draft waits under New conversation."_s);
    co_return {};
}

} // namespace

QList<Command> telemetryCommands() {
    return {{.name = u"telemetry"_s,
             .arguments = u"ACTION"_s,
             .summary = u"Show, pause, resume or clear workspace telemetry."_s,
             .details =
                 u"\n  cere telemetry status\n  cere telemetry report   What a model would get in this folder"
                 "\n  cere telemetry pause\n  cere telemetry resume\n  cere telemetry clear"_s,
             .minWords = 1,
             .maxWords = 1,
             .run = controlTelemetry},
            {.name = u"why"_s,
             .summary = u"Draft a question about the command that just failed."_s,
             .details = u"It needs workspace telemetry. The draft opens for you to edit; nothing is sent."_s,
             .run = askAboutFailure}};
}

} // namespace cere::cli
