#pragma once

#include "base/sql/database.h"
#include "broker/desktop/programs.h"
#include "protocol/scripts.h"

namespace cere {
class Settings;
}

namespace cere::desktop {

/// A script as it stood at one moment, for one caller.
struct ScriptSnapshot {
    protocol::Script script;
    QString project;
    QString folder; ///< Where it would run.
    QString fingerprint;
    /// `Scripts::stop()` reaches this from the moment of `find()`, and so also before the run has begun.
    std::shared_ptr<std::stop_source> stop;
};

/// The command and its folder, for a person to review.
QString describeRun(const ScriptSnapshot& script);

/// The user's saved scripts. They run under a keeper, as agents do.
class Scripts : public QObject {
    Q_OBJECT
public:
    Scripts(sql::Database& database, const Settings& settings) : m_database(database), m_settings(settings) {}

    Task<Result<QList<protocol::Script>>> list();
    Task<Result<protocol::Script>> save(protocol::SaveScriptParams params);
    Task<Result<void>> remove(protocol::ScriptRef ref);

    Task<Result<ScriptSnapshot>> find(QString name, QString project);
    /// Fails, and runs nothing, if the script is no longer as `seen`.
    Task<Result<protocol::ScriptOutput>> run(ScriptSnapshot seen, std::stop_token stop);
    /// Like `run()`, but any exit code is a result.
    Task<Result<Ending>> runToEnd(ScriptSnapshot seen, std::stop_token stop);
    void stop(const protocol::ScriptRef& ref);

signals:
    void changed(const QList<cere::protocol::Script>& scripts);

private:
    Task<Result<QList<ScriptSnapshot>>> snapshots(QString project);
    Task<> announce();

    sql::Database& m_database;
    const Settings& m_settings;
    std::multimap<QString, std::weak_ptr<std::stop_source>> m_stops;
};

} // namespace cere::desktop
