#include "broker/stores.h"

#include "avatars/catalog.h"
#include "base/paths.h"
#include "broker/settings/autostart.h"
#include "protocol/avatars.h"
#include "protocol/rpc/server.h"

namespace cere {

Stores::Stores(sql::Database& opened) : database(opened), keys(paths::stateDirectory()) {
    QObject::connect(&conversations, &Conversations::removed,
                     [this](const protocol::ConversationRef& removed) { rounds.forget(removed); });
}

Result<void> Stores::load() {
    for (const auto& loaded : {settings.load(), conversations.load(), transcripts.load(), folders.load()}) {
        if (!loaded)
            return loaded;
    }
    const auto rememberAvatar = [this] { avatars::remember(settings.get(cere::settings::petAvatar)); };
    QObject::connect(&settings, &Settings::changed, rememberAvatar);
    rememberAvatar();
    followAutostart(settings, problems);
    return {};
}

void Stores::serve(rpc::Server& server) {
    cere::serve(server, settings);
    cere::serve(server, keys);
    cere::serve(server, approvals);
    cere::serve(server, drafts);
    cere::serve(server, folders);
    server.forward(protocol::problemsChanged, &problems, &Problems::changed);
}

} // namespace cere
