#include "cli/results.h"
#include "protocol/desk.h"
#include "protocol/scripts.h"
#include "protocol/timers.h"

#include <QRegularExpression>

namespace cere::cli {
namespace {

const auto appForms = u"\n  cere app list [TEXT]\n  cere app launch NAME   Or its id"_s;
const auto windowForms = u"\n  cere window list\n  cere window focus ID\n  cere window move ID WORKSPACE"_s;
const auto volumeForms =
    u"\n  cere volume\n  cere volume 40\n  cere volume +5   Or -5\n  cere volume mute   Or unmute"_s;
const auto mediaForms = u"\n  cere media\n  cere media play|pause|toggle|next|previous [PLAYER-ID]"_s;
const auto timerForms =
    u"\n  cere timer list\n  cere timer start LENGTH [LABEL]   Such as 25m, 90s, 1h30m or 4:30"
    "\n  cere timer pause|resume|cancel ID"_s;
const auto scriptForms =
    u"\n  cere script list\n  cere script save NAME -- PROGRAM [ARGUMENT...]   Also renews its review"
    "\n  cere script run NAME\n  cere script remove NAME"_s;

/// The first word, which is "list" by default.
QString actionOf(const Invocation* invocation) {
    return invocation->words().value(0, u"list"_s).toLower();
}

QString wordsFrom(const Invocation* invocation, qsizetype first) {
    return invocation->words().mid(first).join(u' ');
}

template <class T>
void printRows(const QList<T>& items, const QString& whenEmpty, QStringList (*row)(const T&)) {
    QList<QStringList> rows;
    std::ranges::transform(items, std::back_inserter(rows), row);
    if (rows.isEmpty())
        console::remark(whenEmpty);
    console::printTable(rows);
}

Outcome controlApplications(Invocation* invocation) {
    using protocol::Application;
    const auto text = wordsFrom(invocation, 1).simplified();
    if (actionOf(invocation) == "launch"_L1 && !text.isEmpty())
        co_return present(invocation,
                          co_await invocation->call(protocol::launchApplication, {.application = {text}}));
    if (actionOf(invocation) != "list"_L1)
        co_return misuse(appForms);
    auto all = co_await invocation->call(protocol::listApplications);
    if (all) {
        all->removeIf([&](const Application& each) {
            return !QStringList{each.id, each.name, each.comment, each.keywords}.join(u' ').contains(
                text, Qt::CaseInsensitive);
        });
    }
    co_return present(invocation, all, [](const QList<Application>& found) {
        printRows<Application>(found, u"No application matches."_s,
                               [](const Application& each) { return QStringList{each.id, each.name}; });
    });
}

Outcome openFile(Invocation* invocation) {
    const auto given = invocation->word(0);
    const bool isWhole = given.isEmpty() || given.startsWith("file:/"_L1) || given.startsWith("~/"_L1);
    co_return present(
        invocation, co_await invocation->call(protocol::openPath,
                                              {.path = {isWhole ? given : QDir{}.absoluteFilePath(given)}}));
}

Outcome controlWindows(Invocation* invocation) {
    using protocol::DeskWindow;
    const auto action = actionOf(invocation);
    const auto words = invocation->words();
    if (action == "focus"_L1 && words.size() == 2)
        co_return present(invocation,
                          co_await invocation->call(protocol::focusWindow, {.window = {words[1]}}));
    if (action == "move"_L1 && words.size() == 3) {
        co_return present(
            invocation,
            co_await invocation->call(protocol::moveWindow, {.window = {words[1]}, .workspace = {words[2]}}));
    }
    if (action != "list"_L1)
        co_return misuse(windowForms);
    co_return present(
        invocation, co_await invocation->call(protocol::listWindows), [](const protocol::WindowList& list) {
            printRows<DeskWindow>(list.windows, u"No window is open."_s, [](const DeskWindow& each) {
                return QStringList{each.focused ? u"*"_s : QString{}, each.id, each.workspace,
                                   each.application, each.title};
            });
        });
}

Outcome changeWorkspace(Invocation* invocation) {
    co_return present(invocation, co_await invocation->call(protocol::switchWorkspace,
                                                            {.workspace = {invocation->word(0)}}));
}

Outcome controlVolume(Invocation* invocation) {
    static const QRegularExpression level{uR"(^([+-]?)(\d{1,3}) ?%?$)"_s};
    const auto word = invocation->word(0).trimmed().toLower();
    const auto match = level.match(word);
    protocol::VolumeParams params;
    if (word == "mute"_L1 || word == "unmute"_L1)
        params.muted = word == "mute"_L1;
    else if (match.hasMatch() && match.captured(1).isEmpty())
        params.percent = {match.captured(2).toInt()};
    else if (match.hasMatch())
        params.change = {(match.captured(1) + match.captured(2)).toInt()};
    else if (!word.isEmpty())
        co_return misuse(volumeForms);
    co_return present(invocation,
                      word.isEmpty() ? co_await invocation->call(protocol::getVolume)
                                     : co_await invocation->call(protocol::setVolume, params),
                      [](const protocol::Volume& volume) {
                          console::printLine(QString::number(volume.percent) +
                                             (volume.muted ? "% (muted)"_L1 : "%"_L1));
                      });
}

Outcome controlMedia(Invocation* invocation) {
    using protocol::Player;
    if (const auto action = json::enumNamed<protocol::MediaAction>(actionOf(invocation))) {
        protocol::MediaParams params{.action = *action};
        if (invocation->words().size() > 1)
            params.player = {invocation->word(1)};
        co_return present(invocation, co_await invocation->call(protocol::pressMedia, params));
    }
    if (actionOf(invocation) != "list"_L1)
        co_return misuse(mediaForms);
    co_return present(invocation, co_await invocation->call(protocol::listPlayers),
                      [](const QList<Player>& players) {
                          printRows<Player>(players, u"No media player is open."_s, [](const Player& each) {
                              return QStringList{each.id, each.name, each.status, each.artist, each.title};
                          });
                      });
}

QStringList timerRow(const protocol::Timer& timer) {
    return {timer.id, timer.finished ? u"done"_s : protocol::clockText(protocol::secondsLeft(timer)),
            timer.label + (timer.repeats ? " (repeats)"_L1 : ""_L1) +
                (timer.pausedWith > 0 ? " (paused)"_L1 : ""_L1)};
}

void printTimer(const protocol::Timer& timer) {
    console::printTable({timerRow(timer)});
}

Outcome controlTimers(Invocation* invocation) {
    using protocol::Timer;
    const auto action = actionOf(invocation);
    const auto words = invocation->words();
    if (action == "cancel"_L1 && words.size() == 2)
        co_return present(invocation,
                          co_await invocation->call(protocol::cancelTimer, {.timer = {words[1]}}));
    if (action == "list"_L1) {
        co_return present(
            invocation, co_await invocation->call(protocol::listTimers),
            [](const QList<Timer>& timers) { printRows(timers, u"There are no timers."_s, timerRow); });
    }
    if ((action == "pause"_L1 || action == "resume"_L1) && words.size() == 2) {
        const protocol::AdjustTimerParams params{.timer = {words[1]}, .paused = action == "pause"_L1};
        co_return present(invocation, co_await invocation->call(protocol::adjustTimer, params), printTimer);
    }
    if (action != "start"_L1 || words.size() < 2)
        co_return misuse(timerForms);
    const auto params = protocol::parseTimer(words.mid(1));
    if (!params)
        co_return fail(params.error());
    auto timer = co_await invocation->call(protocol::startTimer, *params);
    if (timer && invocation->has(u"repeat"_s))
        timer = co_await invocation->call(protocol::adjustTimer, {.timer = {timer->id}, .repeats = true});
    co_return present(invocation, timer, printTimer);
}

Outcome captureScreen(Invocation* invocation) {
    if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
        co_return connected;
    co_return present(invocation,
                      co_await invocation->broker().callPatiently(protocol::takeCapture,
                                                                  {.edit = !invocation->has(u"plain"_s)}),
                      [](const protocol::CaptureFile& file) { console::printLine(file.path); });
}

Outcome saveScriptAs(Invocation* invocation) {
    const auto words = invocation->words();
    const bool isRelative = words[2].contains(u'/') && !words[2].startsWith(u'~');
    protocol::ScriptDefinition definition{
        .name = {words[1]},
        .program = {isRelative ? QDir::cleanPath(QDir{}.absoluteFilePath(words[2])) : words[2]},
        .arguments = words.mid(3)};
    if (invocation->has(u"folder"_s))
        definition.folder = QDir{}.absoluteFilePath(invocation->value(u"folder"_s));
    if (invocation->has(u"limit"_s)) {
        const auto seconds = protocol::parseDuration(invocation->value(u"limit"_s));
        if (!seconds)
            co_return fail(seconds.error());
        definition.seconds = {*seconds};
    }
    co_return present(invocation, co_await invocation->call(protocol::saveScript, {.definition = definition,
                                                                                   .replaces = words[1]}));
}

Outcome controlScripts(Invocation* invocation) {
    using protocol::Script;
    const auto action = actionOf(invocation);
    const protocol::ScriptName name{wordsFrom(invocation, 1)};
    if (action == "save"_L1 && invocation->words().size() > 2)
        co_return co_await saveScriptAs(invocation);
    if (action == "remove"_L1 && !name.value.isEmpty())
        co_return present(invocation, co_await invocation->call(protocol::removeScript, {.name = name}));
    if (action == "run"_L1 && !name.value.isEmpty()) {
        if (const auto connected = co_await invocation->broker().connectOrStart(); !connected)
            co_return connected;
        co_return present(invocation,
                          co_await invocation->broker().callPatiently(
                              protocol::runScript, {.name = name, .project = QDir::currentPath()}),
                          [](const protocol::ScriptOutput& ran) { console::print(ran.output); });
    }
    if (action != "list"_L1)
        co_return misuse(scriptForms);
    co_return present(
        invocation, co_await invocation->call(protocol::listScripts), [](const QList<Script>& scripts) {
            printRows<Script>(scripts, u"No script is saved."_s, [](const Script& each) {
                return QStringList{each.definition.name.value, each.reviewed ? u"reviewed"_s : u"changed"_s,
                                   protocol::commandLine(each.definition)};
            });
        });
}

} // namespace

QList<Command> deskCommands() {
    return {{.name = u"app"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List or launch applications."_s,
             .details = appForms,
             .maxWords = anyNumber,
             .run = controlApplications},
            {.name = u"open"_s,
             .arguments = u"PATH"_s,
             .summary = u"Open a file or a folder in its usual application."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = openFile},
            {.name = u"window"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List, focus or move windows."_s,
             .details = windowForms,
             .maxWords = 3,
             .run = controlWindows},
            {.name = u"workspace"_s,
             .arguments = u"NAME"_s,
             .summary = u"Go to one of the compositor's workspaces."_s,
             .minWords = 1,
             .maxWords = 1,
             .run = changeWorkspace},
            {.name = u"volume"_s,
             .arguments = u"[LEVEL]"_s,
             .summary = u"Show or set the output volume."_s,
             .details = volumeForms,
             .maxWords = 1,
             .run = controlVolume},
            {.name = u"media"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"Show or control what is playing."_s,
             .details = mediaForms,
             .maxWords = 2,
             .run = controlMedia},
            {.name = u"timer"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List, start, pause or cancel timers."_s,
             .details = timerForms,
             .options = {{u"repeat"_s, u"Start the new timer again each time that it rings."_s}},
             .maxWords = anyNumber,
             .run = controlTimers},
            {.name = u"capture"_s,
             .summary = u"Capture the focused display, edit it in Satty, and print its path."_s,
             .options = {{u"plain"_s, u"Save it without Satty."_s}},
             .run = captureScreen},
            {.name = u"script"_s,
             .arguments = u"[ACTION]"_s,
             .summary = u"List, save, run or remove saved scripts."_s,
             .details = scriptForms,
             .options = {{u"folder"_s, u"Where a saved script always runs."_s, u"PATH"_s},
                         {u"limit"_s, u"How long it may run, up to 1h. By default 1m."_s, u"LENGTH"_s}},
             .maxWords = anyNumber,
             .run = controlScripts}};
}

} // namespace cere::cli
