#include "broker/workflows/capsules.h"

#include "base/paths.h"
#include "base/text.h"

namespace cere::workflows {

using protocol::Capsule;

Result<QString> projectAt(const QString& typed) {
    const QFileInfo folder{paths::expandHome(typed)};
    if (!folder.isAbsolute() || !folder.isDir())
        return fail(ErrorCode::InvalidParams,
                    u"“%1” is not a folder. Give its whole path."_s.arg(text::elided(typed, 300)));
    return folder.canonicalFilePath();
}

Result<Capsule> readCapsule(const protocol::CapsuleRef& ref, sql::Connection& connection) {
    const auto project = projectAt(ref.project);
    if (!project)
        return fail(project.error());
    const auto found = connection.select(
        "SELECT * FROM capsules WHERE project = ? AND ?2 IN (0, revision) ORDER BY revision DESC LIMIT 1",
        {*project, ref.revision.value_or(0)}, [](const sql::Row& row) {
            return Capsule{.project = row.text(0),
                           .revision = row.integer(1),
                           .goal = {row.text(2)},
                           .decisions = {row.text(3)},
                           .constraints = {row.text(4)},
                           .nextSteps = {row.text(5)}};
        });
    if (found.isEmpty() && ref.revision)
        return fail(ErrorCode::NotFound, u"This capsule has no revision %1."_s.arg(*ref.revision));
    return found.value(0, {.project = *project});
}

Result<Capsule> writeCapsule(Capsule capsule, sql::Connection& connection) {
    const auto latest = readCapsule({.project = capsule.project}, connection);
    if (!latest)
        return latest;
    if (latest->revision != capsule.revision) {
        return fail(ErrorCode::Conflict,
                    u"This capsule was changed elsewhere, and is now at revision %1. Your "
                    "edit was not saved over it."_s.arg(latest->revision));
    }
    for (auto* part : {&capsule.goal, &capsule.decisions, &capsule.constraints, &capsule.nextSteps})
        part->value = part->value.trimmed().replace("\r\n"_L1, "\n"_L1);
    capsule.project = latest->project;
    connection.execute("INSERT INTO capsules VALUES (?, ?, ?, ?, ?, ?)",
                       {capsule.project, ++capsule.revision, capsule.goal.value, capsule.decisions.value,
                        capsule.constraints.value, capsule.nextSteps.value});
    return capsule;
}

Result<void> deleteCapsule(const protocol::CapsuleRef& ref, sql::Connection& connection) {
    const auto project = projectAt(ref.project).value_or(ref.project); // The folder may be gone.
    if (connection.integer("DELETE FROM capsules WHERE project = ? RETURNING 1", {project}) == 0)
        return fail(ErrorCode::NotFound, u"%1 has no capsule."_s.arg(project));
    return {};
}

} // namespace cere::workflows
