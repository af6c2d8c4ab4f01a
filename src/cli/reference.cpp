#include "cli/reference.h"

#include "cli/console.h"
#include "protocol/allsettings.h"

#include <QRegularExpression>

namespace cere::cli {
namespace {

QString asRoff(QString text) {
    static const QRegularExpression request{u"^(?=[.'])"_s, QRegularExpression::MultilineOption};
    return text.replace(u'\\', "\\e"_L1).replace(u'-', "\\-"_L1).replace(request, uR"(\&)"_s);
}

/// The words that can follow its name: those in lower case in its usage line, and in the forms of its help.
QStringList actionsOf(const Command& command) {
    static const QRegularExpression inUsage{uR"((?:^\[?|\| ?)([a-z]+)\b)"_s};
    const QRegularExpression inForms{uR"(^ +cere %1 \[?([a-z|-]+))"_s.arg(command.name),
                                     QRegularExpression::MultilineOption};
    QStringList actions;
    for (const auto& match : inUsage.globalMatch(command.arguments))
        actions.append(match.captured(1));
    for (const auto& match : inForms.globalMatch(command.details))
        actions.append(match.captured(1).split(u'|'));
    actions.removeDuplicates();
    return actions;
}

} // namespace

QList<QCommandLineOption> optionsOf(const Command& command) {
    return command.options + QList<QCommandLineOption>{{u"json"_s, u"Print JSON alone on standard output."_s},
                                                       {{u"h"_s, u"help"_s}, u"Show this help."_s}};
}

QString usageOf(const Command& command) {
    return u"cere %1 %2"_s.arg(command.name, command.arguments).simplified();
}

void printOverview(const QList<Command>& commands) {
    console::printLine(u"Cere, a desktop companion for coding agents and models.\n"_s);
    QList<QStringList> rows;
    for (const auto& command : commands)
        rows.append({u"  "_s + usageOf(command), command.summary});
    console::printTable(rows);
    console::printLine(u"\n`cere COMMAND --help` says more. `cere --version` gives the version."_s);
}

void printHelp(const Command& command) {
    console::printLine(
        u"Usage: %1\n\n%2\n"_s.arg(usageOf(command), (command.summary + u'\n' + command.details).trimmed()));
    QList<QStringList> rows;
    for (const auto& option : optionsOf(command))
        rows.append({u"  --%1 %2"_s.arg(option.names().last(), option.valueName()), option.description()});
    console::printTable(rows);
}

void printManual(const QList<Command>& commands) {
    console::printLine(uR"(.TH CERE 1 "" "Cere )" CERE_VERSION R"("
.SH NAME
cere \- a desktop companion for coding agents and models
.SH SYNOPSIS
.B cere
[COMMAND] [ARGUMENTS] [\-\-json]
.SH DESCRIPTION
Every command takes \-\-help and \-\-json, and options may follow the text. The project is the current folder.
The exit code is 0 for success, 1 for a failure and 2 for a mistake in the command.
.SH COMMANDS)"_s);
    for (const auto& command : commands) {
        console::printLine(u".SS %1\n%2"_s.arg(asRoff(usageOf(command)), asRoff(command.summary)));
        if (!command.details.isEmpty())
            console::printLine(u".nf\n%1\n.fi"_s.arg(asRoff(command.details)));
        for (const auto& option : command.options)
            console::printLine(u".TP\n.B %1\n%2"_s.arg(
                asRoff(u"--%1 %2"_s.arg(option.names().last(), option.valueName()).trimmed()),
                asRoff(option.description())));
    }
    console::printLine(uR"(.SH ENVIRONMENT
CERE_STATE_DIR and CERE_RUNTIME_DIR isolate a profile.
.SH SEE ALSO
The manual is in share/doc/cere, under the prefix that Cere is installed in.)"_s);
}

void printCompletions(const QList<Command>& commands, const QStringList& typed) {
    const auto offer = [](const QString& word, const QString& purpose) {
        console::printLine(word + u'\t' + purpose);
    };
    const auto command = std::ranges::find(commands, typed.value(0), &Command::name);
    if (typed.size() <= 1) {
        for (const auto& each : commands) {
            if (!each.name.isEmpty())
                offer(each.name, each.summary);
        }
    } else if (command == commands.end()) {
        return;
    } else if (typed.last().startsWith(u'-')) {
        for (const auto& option : optionsOf(*command))
            offer("--"_L1 + option.names().last(), option.description());
    } else if (typed.size() == 2) {
        for (const auto& action : actionsOf(*command))
            offer(action, {});
    } else if (typed.size() == 3 && command->name == "config"_L1) {
        for (const auto& setting : settings::all())
            offer(setting.key(), setting.describe({}).label);
    }
}

} // namespace cere::cli
