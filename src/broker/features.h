#pragma once

#include "broker/attention/attention.h"
#include "broker/chat.h"
#include "broker/checkouts/checkpoints.h"
#include "broker/checkouts/worktrees.h"
#include "broker/delegation/delegationtools.h"
#include "broker/desktop/tools/desktools.h"
#include "broker/memory/memory.h"
#include "broker/permissions/gate/permissions.h"
#include "broker/phone/phones.h"
#include "broker/planner/planner.h"
#include "broker/steering/steering.h"
#include "broker/telemetry/telemetry.h"
#include "broker/terminals/terminals.h"
#include "broker/tools/host/gatedtools.h"
#include "broker/tools/registry/toolregistry.h"
#include "broker/voice/voice.h"
#include "broker/web/research.h"
#include "broker/web/web.h"
#include "broker/workflows/workflows.h"

namespace cere {

/// Everything that is built on chat. Only this knows how the features meet.
struct Features {
    explicit Features(Chat& loaded);
    Result<void> load();
    void serve(rpc::Server& server);

    Chat& chat;
    Stores& stores = chat.stores;
    ToolRegistry tools;
    Telemetry telemetry{stores.settings, stores.drafts, chat.turns};
    Memory memory{stores.settings,
                  {.records = stores.records,
                   .turns = chat.turns,
                   .scrubber = chat.scrubber,
                   .database = stores.database},
                  telemetry,
                  tools};
    Web web{stores.settings};
    Research research{web, tools, chat.turns, stores.transcripts};
    Voice voice{stores.settings, stores.keys, stores.conversations, stores.transcripts};

    Permissions permissions{stores.database, stores.settings, stores.conversations, chat.turns,
                            stores.problems};
    desktop::Desk desk{stores.database, stores.settings};
    Delegation delegation{stores.records, chat.turns,
                          std::bind_front(&ConversationMethods::create, &chat.methods)};
    GatedTools gatedTools{tools, permissions, stores.records, chat.turns, chat.providers};
    Planner planner{stores.database, stores.settings, desk};
    Workflows workflows{stores.database, stores.records, chat.turns, desk.scripts};

    Terminals terminals{stores.settings, stores.approvals, chat.takeovers};
    Roster roster{stores.conversations, terminals};
    Attention attention{stores.settings, roster, terminals, stores.conversations, chat.providers};
    Checkpoints checkpoints{stores.settings, stores.records, chat.turns, chat.providers};
    Worktrees worktrees{stores.records, chat.turns, chat.providers};
    Steering steering{stores.records, chat.providers};

    const phone::Chats phoneChats{.records = stores.records,
                                  .methods = chat.methods,
                                  .turns = chat.turns,
                                  .outbox = chat.outbox,
                                  .search = chat.search,
                                  .providers = chat.providers,
                                  .roster = roster};
    Phones phones{stores.database, stores.settings, stores.keys,
                  phoneChats,      permissions,     std::bind_front(&Features::serveDeskToPhones, this)};

private:
    void connectTools();
    void connectTerminals();
    void serveDeskToPhones(rpc::Server& gateway);
};

} // namespace cere
