#pragma once

#include "protocol/rpc/client.h"

#include <QCommandLineParser>

namespace cere::cli {

/// One run of a command: what was typed, and the way to the broker.
class Invocation {
public:
    /// Put before a word to keep the parser from reading it as an option. No argument can hold it.
    static constexpr QChar textMark = QChar::Null;

    explicit Invocation(const QCommandLineParser& parser) : m_parser(parser) {}

    QStringList words() const {
        return m_parser.positionalArguments().replaceInStrings(QString{textMark}, QString{});
    }
    QString word(qsizetype index) const { return words().value(index); }
    /// Whether there are `count` words, and the first is `action` in any case.
    bool is(const char* action, qsizetype count) const {
        return words().size() == count &&
               word(0).compare(QLatin1StringView{action}, Qt::CaseInsensitive) == 0;
    }
    bool has(const QString& option) const { return m_parser.isSet(option); }
    QString value(const QString& option) const { return m_parser.value(option).remove(textMark); }
    QStringList values(const QString& option) const {
        return m_parser.values(option).replaceInStrings(QString{textMark}, QString{});
    }
    bool wantsJson() const { return has(u"json"_s); }

    rpc::Client& broker() { return m_broker; }

    /// Calls the broker, starting it first if need be.
    template <class Params, class Reply>
    Task<Result<Reply>> call(rpc::Method<Params, Reply> method, std::type_identity_t<Params> params = {}) {
        if (const auto connected = co_await m_broker.connectOrStart(); !connected)
            co_return fail(connected.error());
        co_return co_await m_broker.call(method, std::move(params));
    }

private:
    const QCommandLineParser& m_parser;
    rpc::Client m_broker{rpc::brokerService};
};

/// An error is printed and makes the exit code 1.
using Outcome = Task<Result<void>>;

struct Command {
    QString name;
    QString arguments; ///< As the usage line shows them.
    QString summary;
    QString details;
    QList<QCommandLineOption> options;
    qsizetype minWords = 0;
    qsizetype maxWords = 0;
    Outcome (*run)(Invocation*) = nullptr;
};

inline constexpr qsizetype anyNumber = std::numeric_limits<qsizetype>::max();

QList<Command> interfaceCommands();
QList<Command> askCommands();
QList<Command> conversationCommands();
QList<Command> libraryCommands();
QList<Command> historyCommands();
QList<Command> overviewCommands();
QList<Command> changeCommands();
QList<Command> approvalCommands();
QList<Command> permissionCommands();
QList<Command> phoneCommands();
QList<Command> deskCommands();
QList<Command> mcpCommands();
QList<Command> settingCommands();
QList<Command> telemetryCommands();
QList<Command> memoryCommands();
QList<Command> keyCommands();
QList<Command> avatarCommands();
QList<Command> webCommands();
QList<Command> plannerCommands();
QList<Command> workflowCommands();
QList<Command> maintenanceCommands();
QList<Command> brokerCommands();
QList<Command> speechCommands();
QList<Command> voiceCommands();

Outcome streamForWaybar(Invocation* invocation);

} // namespace cere::cli
