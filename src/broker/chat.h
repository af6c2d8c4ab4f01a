#pragma once

#include "broker/conversations/conversationmethods.h"
#include "broker/conversations/outbox.h"
#include "broker/conversations/queues.h"
#include "broker/conversations/scrubber.h"
#include "broker/conversations/search.h"
#include "broker/history/takeovers.h"
#include "broker/providers/providers.h"
#include "broker/stores.h"

namespace cere {

/// The providers, and all that carries a message to one of them and back.
struct Chat {
    explicit Chat(Stores& loaded);
    Result<void> load() { return queues.load(); }
    void serve(rpc::Server& server);

    Stores& stores;
    Providers providers{stores.settings};
    Turns turns{stores.records, providers};
    Outbox outbox{stores.database, stores.conversations, turns, providers};
    Queues queues{stores.database, stores.conversations, turns, outbox};
    Search search{stores.database, stores.autosave, stores.conversations};
    Scrubber scrubber{stores.database, stores.records, stores.drafts, queues};
    ConversationMethods methods{stores.records, turns, providers, stores.folders, scrubber};
    Takeovers takeovers{stores.records, turns, providers};

private:
    void stopTurnsOf(const QString& provider);
};

} // namespace cere
