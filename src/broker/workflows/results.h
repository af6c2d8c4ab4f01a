#pragma once

#include "broker/conversations/turn.h"
#include "broker/desktop/scripts.h"
#include "protocol/workflows.h"

namespace cere::workflows {

/// Sets what a provider said it did beside what was observed.
class Results {
public:
    Results(sql::Database& database, const TurnRecords& records, desktop::Scripts& scripts)
        : m_database(database), m_records(records), m_scripts(scripts) {}

    Task<Result<protocol::TurnResult>> get(protocol::ConversationRef ref);
    Task<Result<protocol::ExactPreview>> preview(protocol::CheckOrder order);
    Task<Result<protocol::TurnResult>> check(protocol::CheckOrder order);

private:
    Task<Result<QList<protocol::Message>>> latestTurn(QString conversation);
    Task<Result<desktop::ScriptSnapshot>> scriptFor(protocol::CheckOrder order);

    sql::Database& m_database;
    TurnRecords m_records;
    desktop::Scripts& m_scripts;
};

} // namespace cere::workflows
