#include "cli/command.h"
#include "cli/console.h"
#include "cli/reference.h"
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
    const auto finish = [](Outcome outcome, const rpc::Client* broker) -> Task<> {
        const auto result = co_await outcome;
        if (broker->isOutdated())
            console::remark(
                u"cere: The Cere that is running is from before an update, or from another installation. `cere restart` stops its work and starts this one."_s);
        if (!result)
            console::remark(u"cere: "_s + result.error().message);
        QMetaObject::invokeMethod(
            QCoreApplication::instance(), [code = result ? 0 : 1] { QCoreApplication::exit(code); },
            Qt::QueuedConnection);
    };
    finish(command.run(&invocation), &invocation.broker());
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
    if (name == "--manual"_L1) {
        printManual(commands);
        return 0;
    }
    if (name == "--complete"_L1) {
        printCompletions(commands, arguments);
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
