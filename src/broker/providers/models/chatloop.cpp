#include "broker/providers/models/chatloop.h"

#include "broker/providers/attachedcontent.h"
#include "broker/providers/models/modelturn.h"
#include "broker/providers/persona.h"

namespace cere {

Task<protocol::ProviderStatus> ChatLoop::check() {
    const auto server = m_codec->server();
    if (!server)
        co_return {.readiness = server.error().code == ErrorCode::NotFound ? protocol::Readiness::NotSetUp
                                                                           : protocol::Readiness::Broken,
                   .problem = server.error().message};
    co_return co_await m_codec->catalog(*server, {});
}

Task<Result<ChatTarget>> ChatLoop::chooseTarget(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    const auto remembered = request.memo["server"_L1].toString();
    const auto server = remembered.isEmpty() ? m_codec->server() : QUrl{remembered};
    if (!server)
        co_return fail(server.error());

    auto model = request.conversation.model;
    if (model.isEmpty()) {
        const auto status = co_await m_codec->catalog(*server, stop);
        if (status.readiness != protocol::Readiness::Ready)
            co_return fail(ErrorCode::Unavailable, status.problem);
        if (status.defaultModel.isEmpty())
            co_return fail(ErrorCode::InvalidParams,
                           u"Choose a model with --model, or a default one in the setting %1.model."_s.arg(
                               identity().id));
        model = status.defaultModel;
    }
    const auto facts = co_await m_codec->describe(*server, model, stop);
    if (!facts)
        co_return fail(ErrorCode::Unavailable, m_codec->explain(facts.error(), model));

    // Only now, so that a wrong address or model can be corrected and the message tried again. From here on
    // the conversation keeps its server: a new setting must not send old text somewhere else.
    sink->remember(u"server"_s, server->toString());
    sink->useModel(model);
    co_return ChatTarget{.server = *server, .model = model, .facts = *facts};
}

Task<TurnEnd> ChatLoop::run(TurnRequest request, TurnSink* sink, std::stop_token stop) {
    const auto target = co_await chooseTarget(request, sink, stop);
    if (!target)
        co_return TurnEnd::failed(target.error().message);
    const auto content = co_await withAttachments(request.text, request.attachments);
    if (!content.problem.isEmpty())
        co_return TurnEnd::failed(content.problem);
    if (!content.images.isEmpty() && !target->facts.images)
        co_return TurnEnd::failed(
            u"%1 takes no images. Choose a model that does, or send text alone."_s.arg(target->model));

    ModelTurn turn{*m_codec, *target, personaInstructions(m_settings), *sink, stop};
    const auto end = co_await turn.run({.text = content.text, .images = content.images});
    if (turn.missedItsServer() && request.memo["server"_L1].toString().isEmpty())
        sink->remember(u"server"_s, QString{}); // A wrong path can then be corrected, like a wrong port.
    if (turn.missedItsServer() && request.conversation.model.isEmpty())
        sink->useModel({}); // So can a default model that the server does not have.
    co_return end;
}

} // namespace cere
