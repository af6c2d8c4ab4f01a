#include "broker/chat.h"

#include "broker/providers/agents/acp/acpagents.h"
#include "broker/providers/agents/antigravity/antigravity.h"
#include "broker/providers/agents/claude/claude.h"
#include "broker/providers/agents/codex/codex.h"
#include "broker/providers/models/apis/apis.h"
#include "broker/providers/models/ollama/ollama.h"

namespace cere {

Chat::Chat(Stores& loaded) : stores(loaded) {
    providers.add(makeCodex(stores.settings));
    providers.add(makeClaude(stores.settings));
    providers.add(makeAntigravity(stores.settings));
    providers.add(makeOllama(stores.settings));
    for (const auto make : {makeOpenAi, makeAnthropic, makeGoogle, makeCompatible})
        providers.add(make(stores.settings, stores.keys));
    followAcpAgents(stores.settings, providers);

    QObject::connect(&turns, &Turns::finished, &search, &Search::catchUp);
    QObject::connect(&stores.keys, &Keys::changed, &providers, [this](const QString& provider) {
        stopTurnsOf(provider);
        providers.recheck(provider);
    });
}

void Chat::stopTurnsOf(const QString& provider) {
    for (const auto& id : turns.running()) {
        if (const auto record = stores.conversations.find(id); record && record->summary.provider == provider)
            turns.stop({.conversation = id});
    }
}

void Chat::serve(rpc::Server& server) {
    cere::serve(server, providers);
    cere::serve(server, outbox);
    cere::serve(server, queues);
    cere::serve(server, search);
    cere::serve(server, takeovers);
    methods.serve(server);
}

} // namespace cere
