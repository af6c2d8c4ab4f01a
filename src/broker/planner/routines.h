#pragma once

#include "broker/planner/deskprofiles.h"

namespace cere::desktop {
struct Desk;
}

namespace cere::planner {

/// Gives `text` a `review`, which also depends on what is `unseen` in it.
protocol::ExactPreview exactPreview(const QString& text, const QString& unseen = {});
Result<void> checkReviewed(const protocol::ExactPreview& preview, const std::optional<QString>& review);

/// Named lists of desktop steps, which only the user runs, and only as they were previewed.
class Routines {
public:
    Routines(sql::Database& database, desktop::Desk& desk, DeskProfiles& profiles)
        : m_database(database), m_desk(desk), m_profiles(profiles) {}

    Task<Result<QList<protocol::Routine>>> list();
    Task<Result<void>> save(protocol::Routine routine);
    Task<Result<void>> remove(const protocol::RoutineRef& ref);
    Task<Result<protocol::ExactPreview>> preview(protocol::RoutineRef ref);
    Task<Result<qint64>> run(protocol::RoutineRef ref);
    Task<Result<qint64>> undo(protocol::RoutineRef ref);

private:
    struct Step {
        QString description;
        QString fingerprint;
        std::function<Task<Result<void>>(QStringList* startedTimers)> perform;
    };
    struct Plan {
        QList<Step> steps;
        protocol::ExactPreview preview;
    };

    Task<Result<Step>> planStep(QString line);
    Result<Step> planTimer(const QString& argument);
    Task<Result<Plan>> plan(Result<QStringList> lines);
    Task<Result<QStringList>> column(const char* query, const QString& name);

    sql::Database& m_database;
    desktop::Desk& m_desk;
    DeskProfiles& m_profiles;
};

} // namespace cere::planner
