#include "cli/command.h"
#include "cli/console.h"
#include "cli/terminalcommand.h"

#include <QCoreApplication>
#include <QRegularExpression>

namespace cere::cli {
namespace {

constexpr int usageError = 2;

QList<Command> allCommands() {
    return interfaceCommands() + askCommands() + conversationCommands() + libraryCommands() +
           historyCommands() + overviewCommands() + changeCommands() + approvalCommands() +
           permissionCommands() + phoneCommands() + deskCommands() + mcpCommands() + settingCommands() +
           keyCommands() + avatarCommands() + webCommands() + speechCommands() + voiceCommands() +
           memoryCommands() + telemetryCommands() + plannerCommands() + workflowCommands() +
           maintenanceCommands() + brokerCommands();
}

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

/// Words that only look like options, such as "-5" or "- a list item", are marked so that the parser leaves
/// them.
QStringList withTextProtected(const QStringList& arguments) {
    static const QRegularExpression option{uR"(^(-|--|--?[A-Za-z][\w-]*(=.*)?|[^-].*|)$)"_s,
                                           QRegularExpression::DotMatchesEverythingOption};
    QStringList marked;
    for (const auto& argument : arguments)
        marked.append(option.match(argument).hasMatch() ? argument : Invocation::textMark + argument);
    return marked;
}

int run(const Command& command, const QStringList& arguments) {
    QCommandLineParser parser;
    parser.addOptions(optionsOf(command));
    const bool parsed = parser.parse(QStringList{u"cere"_s} + withTextProtected(arguments));
    if (parsed && parser.isSet(u"help"_s)) {
        printHelp(command);
        return 0;
    }
    const auto words = parser.positionalArguments().size();
    if (!parsed || words < command.minWords || words > command.maxWords) {
        const auto cause =
            words < command.minWords ? u"Something is missing."_s : u"There are too many arguments."_s;
        console::remark(u"cere: %1\nUsage: %2"_s.arg(parsed ? cause : parser.errorText(), usageOf(command)));
        return usageError;
    }

    Invocation invocation{parser};
    const auto finish = [](Outcome outcome) -> Task<> {
        const auto result = co_await outcome;
        if (!result)
            console::remark(u"cere: "_s + result.error().message);
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [code = result ? 0 : 1] { QCoreApplication::exit(code); },
            Qt::QueuedConnection);
    };
    finish(command.run(&invocation));
    return QCoreApplication::exec();
}

int dispatch(QStringList arguments) {
    const auto commands = allCommands();
    const auto nameAt =
        std::ranges::find_if(arguments, [](const QString& word) { return word != "--json"_L1; });
    auto name =
        nameAt == arguments.end() ? QString{} : arguments.takeAt(nameAt - arguments.begin()).toLower();
    if (name == "--version"_L1) {
        console::printLine(u"cere " CERE_VERSION ""_s);
        return 0;
    }
    if (name == "help"_L1 || name == "--help"_L1 || name == "-h"_L1) {
        if (arguments.isEmpty()) {
            printOverview(commands);
            return 0;
        }
        name = std::exchange(arguments, {u"--help"_s}).first();
    }
    const auto command = std::ranges::find(commands, name, &Command::name);
    if (command != commands.end())
        return run(*command, arguments);
    console::remark(u"cere: There is no command “%1”. `cere --help` lists them."_s.arg(name));
    return usageError;
}

} // namespace
} // namespace cere::cli

int main(int argc, char** argv) {
    if (const std::span arguments{argv, static_cast<size_t>(argc)}; cere::cli::isTerminalLaunch(arguments))
        return cere::cli::becomeAgent(arguments);
    const QCoreApplication application{argc, argv};
    return cere::cli::dispatch(QCoreApplication::arguments().sliced(1));
}
