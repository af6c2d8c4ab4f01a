#include "cli/command.h"
#include "cli/console.h"
#include "protocol/mcp.h"
#include "protocol/rpc/frames.h"

#include <QSocketNotifier>

#include <unistd.h>

namespace cere::cli {
namespace {

/// A Model Context Protocol server on standard input and output. The broker does all the deciding.
class McpBridge : public QObject {
public:
    explicit McpBridge(rpc::Client& broker) : QObject(&broker), m_broker(broker) {
        if (qEnvironmentVariableIsSet(protocol::mcpTokenVariable))
            m_identity.token = qEnvironmentVariable(protocol::mcpTokenVariable);
        else
            m_identity.project = QDir::currentPath();
        connect(&m_input, &QSocketNotifier::activated, this, &McpBridge::readInput);
    }

    Promise<bool> inputEnded() const { return m_inputEnded; }

private:
    void readInput() {
        std::array<char, 65'536> chunk{};
        const auto size = ::read(STDIN_FILENO, chunk.data(), chunk.size());
        if (size < 0 && (errno == EINTR || errno == EAGAIN))
            return;
        if (size <= 0) {
            m_input.setEnabled(false);
            m_inputEnded.resolveAfter(0ms, true);
            return;
        }
        m_lines.append({chunk.data(), size});
        while (const auto line = m_lines.next()) {
            if (line->oversized)
                reply(QJsonValue::Null, fail(rpc::oversizedRequest()));
            else if (!line->bytes.trimmed().isEmpty())
                handle(json::parse(line->bytes));
        }
    }

    static void reply(const QJsonValue& id, const Result<QJsonValue>& outcome) {
        const auto frame = rpc::replyFrame(id, outcome);
        std::fwrite(frame.constData(), 1, frame.size(), stdout);
        std::fflush(stdout);
    }

    Task<> handle(Result<QJsonValue> parsed) {
        if (!parsed || !parsed->isObject()) {
            reply(QJsonValue::Null,
                  parsed ? fail(ErrorCode::InvalidRequest, u"A message is one JSON object."_s) : parsed);
            co_return;
        }
        const auto id = (*parsed)["id"_L1];
        const auto method = (*parsed)["method"_L1].toString();
        const auto params = (*parsed)["params"_L1].toObject();
        if (method == "notifications/cancelled"_L1)
            m_broker.call(protocol::cancelMcpCall, {.call = nameOf(params["requestId"_L1])});
        else if (id.isUndefined() || method.isEmpty())
            co_return;
        else if (method == "initialize"_L1)
            reply(id, initialise(params));
        else if (method == "ping"_L1)
            reply(id, QJsonObject{});
        else if (method == "tools/list"_L1)
            reply(id, co_await listTools());
        else if (method == "tools/call"_L1)
            reply(id, co_await callTool(nameOf(id), params));
        else
            reply(id, fail(ErrorCode::UnknownMethod, u"Cere serves only tools."_s));
    }

    static QString nameOf(const QJsonValue& id) { return QString::fromUtf8(json::serialise(id)); }

    QJsonObject initialise(const QJsonObject& params) {
        static const QStringList versions{u"2025-11-25"_s, u"2025-06-18"_s, u"2025-03-26"_s, u"2024-11-05"_s};
        m_identity.name = {params["clientInfo"_L1]["name"_L1].toString().left(200)};
        const auto wanted = params["protocolVersion"_L1].toString();
        return {{"protocolVersion", versions.contains(wanted) ? wanted : versions.first()},
                {"capabilities", QJsonObject{{"tools", QJsonObject{}}}},
                {"serverInfo", QJsonObject{{"name", "cere"}, {"version", CERE_VERSION}}}};
    }

    /// A token dies with its broker, so only a guest has a reason to start one.
    Task<Result<void>> reachBroker() {
        if (!m_identity.token)
            co_return co_await m_broker.connectOrStart();
        if (!m_broker.connectIfRunning())
            co_return fail(ErrorCode::Disconnected, u"Cere is not running."_s);
        co_return {};
    }

    Task<Result<QJsonValue>> listTools() {
        const auto reached = co_await reachBroker();
        const auto tools =
            reached ? co_await m_broker.call(protocol::listMcpTools, m_identity) : fail(reached.error());
        if (!tools)
            co_return fail(tools.error());
        QJsonArray listed;
        for (const auto& tool : *tools) {
            listed.append(QJsonObject{{"name", tool.name},
                                      {"description", tool.description},
                                      {"inputSchema", tool.inputSchema},
                                      {"annotations", QJsonObject{{"readOnlyHint", tool.readsOnly}}}});
        }
        co_return QJsonObject{{"tools", listed}};
    }

    Task<Result<QJsonValue>> callTool(QString call, QJsonObject params) {
        const auto arguments = params.value("arguments"_L1);
        const protocol::McpCallParams request{
            .identity = m_identity,
            .call = {call},
            .tool = params["name"_L1].toString(),
            .arguments = arguments.isUndefined() || arguments.isNull() ? QJsonObject{} : arguments};
        const auto reached = co_await reachBroker();
        const auto result =
            reached ? co_await m_broker.callPatiently(protocol::callMcpTool, request) : fail(reached.error());
        QJsonArray content{
            QJsonObject{{"type", "text"}, {"text", result ? result->text : result.error().message}}};
        if (result && !result->png.isEmpty())
            content.append(QJsonObject{{"type", "image"}, {"mimeType", "image/png"}, {"data", result->png}});
        co_return QJsonObject{{"content", content}, {"isError", !result}};
    }

    rpc::Client& m_broker;
    protocol::McpIdentity m_identity;
    QSocketNotifier m_input{STDIN_FILENO, QSocketNotifier::Read};
    LineSplitter m_lines{rpc::requestLimit};
    Promise<bool> m_inputEnded;
};

Outcome serveMcp(Invocation* invocation) {
    if (console::isInteractive())
        console::remark(u"This is for an agent to run, as an MCP server. `cere mcp --help` says how."_s);
    // The connection owns it, since calls may still be waiting when the input ends.
    const auto* bridge = new McpBridge{invocation->broker()};
    co_await bridge->inputEnded();
    co_return {};
}

} // namespace

QList<Command> mcpCommands() {
    return {{.name = u"mcp"_s,
             .summary = u"Serve Cere's tools to an agent, over MCP."_s,
             .details =
                 u"Cere sets this up for its own conversations. An agent that you start yourself gets the "
                 "memory of the folder that it runs in, once you allow that:\n\n"
                 "  claude mcp add cere -- cere mcp\n  codex mcp add cere -- cere mcp"_s,
             .run = serveMcp}};
}

} // namespace cere::cli
