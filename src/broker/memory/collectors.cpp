#include "broker/memory/collectors.h"

#include "broker/settings/settings.h"
#include "broker/telemetry/files.h"
#include "broker/telemetry/telemetry.h"
#include "compositor/compositor.h"
#include "protocol/memorysettings.h"

namespace cere::memory {
namespace {

constexpr qsizetype mostProcessesOfWindow = 64;

/// A terminal stays where it was started. Its shells, and what they run, move.
QByteArray deepestFolderWithin(const QByteArray& project, qint64 pid) {
    QByteArray found;
    QByteArrayList processes{QByteArray::number(pid)};
    for (qsizetype at = 0; at < std::min(processes.size(), mostProcessesOfWindow); ++at) {
        const auto process = "/proc/"_L1 + QString::fromLatin1(processes[at]);
        if (const auto path = QFile::encodeName(QFile::symLinkTarget(process + "/cwd"_L1));
            telemetry::isWithin(path, project))
            found = path;
        for (const auto& thread : QDir{process + "/task"_L1}.entryList(QDir::Dirs | QDir::NoDotAndDotDot)) {
            if (QFile children{u"%1/task/%2/children"_s.arg(process, thread)};
                children.open(QIODevice::ReadOnly))
                processes += children.readAll().split(' ');
        }
        processes.removeAll(QByteArray{});
    }
    return found;
}

Place placeAt(const QByteArray& project, const QByteArray& path) {
    Place place{.folder = path == project ? u"."_s : QFile::decodeName(telemetry::relativeTo(project, path))};
    for (auto top = path; place.branch.isEmpty() && top.size() > 1; top.truncate(top.lastIndexOf('/')))
        place.branch = telemetry::gitHead(top);
    return place;
}

Task<qint64> activeWindowProcess() {
    const auto desktop = compositor::Compositor::detect();
    const auto layout = desktop ? co_await desktop->layout() : compositor::Layout{};
    for (const auto& window : layout.value_or(compositor::Layout{}).windows) {
        if (window.focused)
            co_return window.pid;
    }
    co_return 0;
}

} // namespace

Task<std::optional<Place>> collectPlace(const Settings* settings, Telemetry* telemetry, QString project) {
    if (project.isEmpty())
        co_return std::nullopt;
    const auto pid = settings->get(settings::memoryCollectsWindow) ? co_await activeWindowProcess() : 0;
    const auto shell = settings->get(settings::memoryCollectsShell) ? co_await telemetry->shellFolder(project)
                                                                    : QByteArray{};
    if (pid <= 0 && shell.isEmpty())
        co_return std::nullopt;
    co_return co_await offThread([pid, shell, root = QFile::encodeName(project)]() -> std::optional<Place> {
        auto path = pid > 0 ? deepestFolderWithin(root, pid) : QByteArray{};
        path = path.isEmpty() ? shell : path;
        return telemetry::isWithin(path, root) ? std::optional{placeAt(root, path)} : std::nullopt;
    });
}

} // namespace cere::memory
