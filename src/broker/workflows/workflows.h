#pragma once

#include "broker/workflows/results.h"

namespace cere {

class Turns;
namespace rpc {
class Server;
}

/// Capsules, recipes and results. A recipe is an ordinary message, so it is allowed what any other is.
class Workflows : public QObject {
public:
    Workflows(sql::Database& database, const TurnRecords& records, Turns& turns, desktop::Scripts& scripts);

    void serve(rpc::Server& server);

private:
    Task<Result<protocol::Message>> sendRecipe(protocol::RecipeOrder order);
    void stopAtDeadline(const QString& conversation, qint64 seconds);

    sql::Database& m_database;
    TurnRecords m_records;
    Turns& m_turns;
    workflows::Results m_results;
};

} // namespace cere
