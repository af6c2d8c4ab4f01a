#pragma once

#include "broker/conversations/conversations.h"
#include "broker/conversations/drafts.h"
#include "broker/conversations/folders.h"
#include "broker/conversations/rounds.h"
#include "broker/conversations/transcripts.h"
#include "broker/conversations/turns.h"
#include "broker/keys/keys.h"
#include "broker/permissions/approvals.h"
#include "broker/settings/settings.h"
#include "broker/storage/problems.h"

namespace cere {

/// The state that everything else is built on, and so is loaded first.
struct Stores {
    explicit Stores(sql::Database& opened);
    Result<void> load();
    void serve(rpc::Server& server);

    sql::Database& database;
    Problems problems;
    Autosave autosave{database, problems};
    Settings settings{database};
    Keys keys;
    Approvals approvals;
    Conversations conversations{database, autosave};
    Transcripts transcripts{database, autosave, conversations};
    Rounds rounds{database, autosave};
    Drafts drafts{database, conversations};
    Folders folders{database, conversations};
    const TurnRecords records{.conversations = conversations,
                              .transcripts = transcripts,
                              .rounds = rounds,
                              .approvals = approvals,
                              .autosave = autosave};
};

} // namespace cere
