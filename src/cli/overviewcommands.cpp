#include "base/paths.h"
#include "base/process.h"
#include "cli/results.h"
#include "protocol/overview.h"

#include <QFileSystemWatcher>

namespace cere::cli {
namespace {

using protocol::OverviewEntry;

QStringList overviewRow(const OverviewEntry& entry, const QString& state) {
    return {entry.id, state, protocol::ageText(entry.since),
            entry.terminal ? u"%1 terminal"_s.arg(entry.provider) : entry.provider,
            entry.branch.isEmpty() ? entry.title : u"%1 [%2]"_s.arg(entry.title, entry.branch)};
}

void printByProject(const protocol::Overview& overview) {
    QMap<QString, QList<QStringList>> projects;
    for (const auto& entry : overview.entries)
        projects[entry.project].append(overviewRow(entry, protocol::stateWord(entry)));
    for (const auto& entry : overview.ended)
        projects[entry.project].append(overviewRow(entry, u"Ended"_s));
    for (const auto& [project, rows] : projects.asKeyValueRange()) {
        console::printLine(project.isEmpty() ? u"No project"_s : paths::abbreviateHome(project));
        for (auto& row : rows)
            row.first().prepend("  "_L1);
        console::printTable(rows);
    }
    if (projects.isEmpty())
        console::remark(u"Nothing is running, and nothing has ended in the last day."_s);
}

Outcome showOverview(Invocation* invocation) {
    co_return present(invocation, co_await invocation->call(protocol::getOverview), printByProject);
}

Outcome goToNext(Invocation* invocation) {
    const auto overview = co_await invocation->call(protocol::getOverview);
    if (!overview)
        co_return fail(overview.error());
    const auto named = invocation->word(0).trimmed().toLower();
    const auto next = std::ranges::find_if(overview->entries, [&](const OverviewEntry& entry) {
        return named.isEmpty() ? entry.state == protocol::State::Waiting || entry.unread : entry.id == named;
    });
    if (next == overview->entries.end())
        co_return fail(ErrorCode::NotFound, named.isEmpty() ? u"Nothing is waiting for you."_s
                                                            : u"That is not in `cere overview`."_s);
    const auto print = [](const OverviewEntry& entry) {
        console::printTable({overviewRow(entry, protocol::stateWord(entry))});
    };
    if (invocation->has(u"print"_s))
        co_return present(invocation, Result<OverviewEntry>{*next}, print);
    if (next->terminal)
        co_return present(invocation,
                          co_await invocation->call(protocol::focusTerminal, {.terminal = next->id}));
    const auto shown = co_await runProcess(
        {.program = paths::siblingProgram(u"cere"_s), .arguments = {u"show"_s, next->id}}, 30s);
    if (shown && shown->exitCode == 0)
        co_return present(invocation, Result<rpc::Nothing>{});
    co_return fail(ErrorCode::Unavailable,
                   shown ? shown->errors.section(u' ', 1).trimmed() : shown.error().message);
}

Outcome takeOverEnded(Invocation* invocation) {
    const auto made = co_await invocation->call(
        protocol::takeOverTerminal, {.terminal = invocation->word(0), .trust = invocation->has(u"trust"_s)});
    if (!made && made.error().code == ErrorCode::NeedsTrust)
        co_return fail(ErrorCode::NeedsTrust, made.error().message + " To give it, add --trust."_L1);
    co_return present(invocation, made,
                      [](const protocol::ConversationRef& ref) { console::printLine(ref.conversation); });
}

/// Waybar reads the text and the tooltip as Pango markup.
QJsonObject waybarModule(const protocol::Overview& overview) {
    QStringList lines;
    for (const auto& entry : overview.entries) {
        if (isBusy(entry.state) || entry.unread)
            lines << u"%1: %2 in %3. %4"_s.arg(protocol::stateWord(entry), entry.provider,
                                               QFileInfo{entry.project}.fileName(), entry.title);
    }
    const auto& tally = overview.tally;
    const std::array states{std::pair{tally.waiting, u"waiting"_s}, std::pair{tally.failed, u"failed"_s},
                            std::pair{tally.done, u"done"_s}, std::pair{tally.working, u"working"_s},
                            std::pair{qint64{1}, u"idle"_s}};
    const auto state = std::ranges::find_if(states, [](const auto& each) { return each.first > 0; })->second;
    return {{"text", protocol::tallyText(tally)},
            {"tooltip", lines.mid(0, 20).join(u'\n').toHtmlEscaped()},
            {"class", state},
            {"alt", state}};
}

} // namespace

/// It never starts the broker, or the bar would bring back a Cere that the user has quit.
Outcome streamForWaybar(Invocation* invocation) {
    auto& broker = invocation->broker();
    const auto wake = std::make_shared<Promise<bool>>();
    const auto rouse = [wake] { wake->resolveAfter(0ms, true); };
    auto* runtime = new QFileSystemWatcher{&broker};
    QObject::connect(runtime, &QFileSystemWatcher::directoryChanged, &broker, rouse);
    QObject::connect(&broker, &rpc::Client::disconnected, &broker, rouse);
    broker.on(protocol::overviewChanged, &broker, [rouse](const protocol::Tally&) { rouse(); });

    for (QJsonObject shown;;) {
        const auto woken = *wake = {};
        if (const auto made = paths::makePrivateDirectory(paths::runtimeDirectory()); !made)
            co_return made;
        runtime->addPath(paths::runtimeDirectory());
        broker.connectIfRunning();
        const auto overview = co_await broker.call(protocol::getOverview, {.watch = true});
        const auto module =
            overview ? waybarModule(*overview)
                     : QJsonObject{{"text", ""}, {"tooltip", ""}, {"class", "off"}, {"alt", "off"}};
        if (std::exchange(shown, module) != module)
            console::printLine(QString::fromUtf8(json::serialise(module)));
        co_await woken;
    }
}

QList<Command> overviewCommands() {
    return {{.name = u"terminal"_s,
             .arguments = u"codex|claude [ARGS]"_s,
             .summary = u"Run the agent's own program here, linked to Cere."_s,
             .details = u"Its arguments, terminal, signals and exit code are untouched."_s,
             .minWords = 1,
             .maxWords = anyNumber,
             .run = [](Invocation*) -> Outcome {
                 co_return misuse(u"\n  cere terminal codex [ARGS]\n  cere terminal claude [ARGS]"_s);
             }},
            {.name = u"overview"_s,
             .summary = u"List who is working, waiting, failed or done, by project."_s,
             .run = showOverview},
            {.name = u"next"_s,
             .arguments = u"[ID]"_s,
             .summary = u"Go to the conversation or terminal that has waited longest."_s,
             .details = u"If none waits, it goes to the oldest that is done and unread. Bind it to a key."_s,
             .options = {{u"print"_s, u"Only say which it is."_s}},
             .maxWords = 1,
             .run = goToNext},
            {.name = u"takeover"_s,
             .arguments = u"ID"_s,
             .summary = u"Go on in Cere with a linked terminal that has ended."_s,
             .options = {{u"trust"_s,
                          u"Let the agent load its project's own configuration. It approves nothing."_s}},
             .minWords = 1,
             .maxWords = 1,
             .run = takeOverEnded}};
}

} // namespace cere::cli
