#pragma once

#include "base/sql/database.h"

namespace cere {

class Problems;

/// Saves state that lives in memory, shortly after it changes, in one transaction for all its sources.
/// What could not be saved stays with its source, and is tried again until the disk takes it.
class Autosave {
public:
    using Job = std::function<void(sql::Connection&)>;
    struct Changes {
        Job write;                     ///< Runs on the database's thread. Empty if nothing has changed.
        std::function<void()> onSaved; ///< Runs on the main thread, before any other save begins.
    };

    Autosave(sql::Database& database, Problems& problems);

    /// Sources are written in the order in which they were added.
    void addSource(std::function<Changes()> collect) { m_sources.append(std::move(collect)); }

    void saveSoon();
    /// Saves everything now, together with `extra`, which is not tried again if it fails.
    Task<Result<void>> saveNow(Job extra = {});

private:
    sql::Database& m_database;
    Problems& m_problems;
    QList<std::function<Changes()>> m_sources;
    QTimer m_timer;
    Promise<bool> m_lastSave;
};

} // namespace cere
