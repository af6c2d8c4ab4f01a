#pragma once

#include "broker/memory/store/erasures.h"
#include "broker/memory/worker.h"

namespace cere {
class Autosave;
class Scrubber;
} // namespace cere

namespace cere::memory {

/// Takes erased text out of the chat history, and then out of the files. It works while memory is off, too.
class Purger : public Worker {
public:
    Purger(Vault& vault, Scrubber& scrubber, sql::Database& chatDatabase, Autosave& autosave)
        : m_vault(vault), m_scrubber(scrubber), m_chatDatabase(chatDatabase), m_autosave(autosave) {}

    /// Gives the erasure once it is purged, or why the next try at that failed.
    Task<Result<protocol::Erasure>> awaitPurge(QString id);

protected:
    Task<Result<bool>> step() override;
    bool persists() const override { return true; }

private:
    Task<Result<bool>> purgeOnce();
    Task<Result<void>> scrubChat(QList<Remnant> remnants);

    Vault& m_vault;
    Scrubber& m_scrubber;
    sql::Database& m_chatDatabase;
    Autosave& m_autosave;
    Promise<Result<bool>> m_nextOutcome;
};

} // namespace cere::memory
