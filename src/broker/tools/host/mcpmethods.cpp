#include "broker/tools/host/mcpmethods.h"

#include "base/paths.h"
#include "base/procfs.h"
#include "base/text.h"
#include "broker/conversations/conversations.h"
#include "broker/conversations/turns.h"
#include "broker/permissions/gate/grants.h"
#include "protocol/rpc/server.h"

#include <QRandomGenerator>

namespace cere {
namespace {

constexpr Destination toAgent{.keeps = true, .images = true};

QString newToken() {
    std::array<quint32, 8> bits{};
    QRandomGenerator::system()->fillRange(bits.data(), bits.size());
    return QString::fromLatin1(
        QByteArrayView{reinterpret_cast<const char*>(bits.data()), sizeof bits}.toByteArray().toHex());
}

bool isLiveKeeper(pid_t keeper) {
    return keeper != 0 && parentOf(keeper) == ::getpid();
}

Result<Actor> guestOf(const protocol::McpIdentity& identity) {
    const auto project = projectFolder(identity.project.value_or(QString{}));
    if (!project)
        return fail(project.error());
    // The name is the guest's own claim, so it must not pass for one of Cere's providers.
    const auto name =
        text::revealHidden(text::elided(identity.name ? identity.name->value.simplified() : QString{}, 40));
    return Actor{.kind = protocol::ActorKind::Guest,
                 .conversation = {.provider = u"%1 (outside)"_s.arg(name.isEmpty() ? u"Agent"_s : name),
                                  .project = *project},
                 .destination = toAgent};
}

} // namespace

McpMethods::McpMethods(ToolRunner& runner, const Conversations& conversations, const Turns& turns)
    : m_runner(runner), m_conversations(conversations), m_turns(turns) {
    connect(&conversations, &Conversations::removed, this,
            [this](const protocol::ConversationRef& ref) { m_sessions.remove(ref.conversation); });
}

Actor McpMethods::agentOf(const protocol::Conversation& conversation) {
    return {.kind = protocol::ActorKind::Agent, .conversation = conversation, .destination = toAgent};
}

std::optional<McpServer> McpMethods::open(const protocol::Conversation& conversation) {
    const auto tools = m_runner.offeredTo(agentOf(conversation));
    if (tools.isEmpty()) {
        m_sessions.remove(conversation.id);
        return {};
    }
    // An agent reads the list of tools once. A new token has it launched anew.
    auto& session = m_sessions[conversation.id];
    if (session.tools != tools || (session.keeper != 0 && !isLiveKeeper(session.keeper)))
        session = {.token = newToken(), .tools = tools};
    session.inTurn = true;
    return McpServer{.command = paths::siblingProgram(u"cere"_s),
                     .arguments = {u"mcp"_s},
                     .environment = {{QLatin1StringView{protocol::mcpTokenVariable}, session.token},
                                     {u"CERE_RUNTIME_DIR"_s, paths::runtimeDirectory()}}};
}

void McpMethods::close(const QString& conversation) {
    if (const auto session = m_sessions.find(conversation); session != m_sessions.end())
        session->inTurn = false;
}

Result<Actor> McpMethods::identify(const protocol::McpIdentity& identity, const rpc::Peer& peer) {
    const bool isAgent = peer.caller() == rpc::Caller::Agent;
    if (!identity.token && !isAgent)
        return guestOf(identity);
    for (auto [id, session] : m_sessions.asKeyValueRange()) {
        if (session.token != identity.token)
            continue;
        if (isAgent &&
            (peer.keeper() == 0 || (peer.keeper() != session.keeper && isLiveKeeper(session.keeper))))
            break;
        if (isAgent)
            session.keeper = peer.keeper();
        if (const auto record = m_conversations.find(id))
            return agentOf(record->summary);
    }
    return fail(ErrorCode::Forbidden, u"This process has no token of its own for Cere's tools."_s);
}

Result<QList<protocol::McpTool>> McpMethods::list(const protocol::McpIdentity& identity,
                                                  const rpc::Peer& peer) {
    const auto actor = identify(identity, peer);
    if (!actor)
        return fail(actor.error());
    QList<protocol::McpTool> tools;
    const auto session = m_sessions.constFind(actor->conversation.id);
    for (const auto* tool : session == m_sessions.cend() ? m_runner.offeredTo(*actor) : session->tools) {
        tools.append({.name = QString::fromUtf8(tool->spec.name),
                      .description = QString::fromUtf8(tool->spec.description),
                      .inputSchema = tool->schema(),
                      .readsOnly = tool->spec.readsOnly});
    }
    return tools;
}

Task<Result<protocol::McpResult>> McpMethods::call(protocol::McpCallParams params, rpc::Peer* peer) {
    const auto actor = identify(params.identity, *peer);
    if (!actor)
        co_return fail(actor.error());
    const auto& id = actor->conversation.id;
    auto* turn = m_sessions.value(id).inTurn ? m_turns.sinkOf(id) : nullptr;
    if (turn == nullptr && actor->kind != protocol::ActorKind::Guest)
        co_return fail(ErrorCode::Forbidden, u"Cere's tools work only while the conversation has a turn."_s);

    const std::stop_source stop;
    const auto entry = m_calls.emplace(std::pair{peer, params.call.value}, stop);
    const auto onLeaving =
        connect(peer, &QObject::destroyed, this, [stop] { std::stop_source{stop}.request_stop(); });
    const auto outcome = co_await m_runner.run(
        {.actor = *actor, .turn = turn, .tool = params.tool, .arguments = params.arguments},
        stop.get_token());
    disconnect(onLeaving);
    m_calls.erase(entry);
    if (outcome.state != protocol::State::Completed)
        co_return fail(outcome.state == protocol::State::Denied ? ErrorCode::Forbidden
                                                                : ErrorCode::Unavailable,
                       outcome.text);
    co_return protocol::McpResult{.text = outcome.text,
                                  .png = QString::fromLatin1(outcome.images.value(0).bytes.toBase64())};
}

void McpMethods::cancel(const protocol::McpCallRef& ref, const rpc::Peer& peer) {
    if (const auto found = m_calls.find({&peer, ref.call}); found != m_calls.end())
        std::stop_source{found->second}.request_stop();
}

void McpMethods::serve(rpc::Server& server) {
    server.add(protocol::listMcpTools, std::bind_front(&McpMethods::list, this));
    server.add(protocol::callMcpTool, [this](const protocol::McpCallParams& params, rpc::Peer& peer) {
        return call(params, &peer);
    });
    server.add(protocol::cancelMcpCall, std::bind_front(&McpMethods::cancel, this));
}

} // namespace cere
