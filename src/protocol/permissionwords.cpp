#include "protocol/permissionwords.h"

#include <QDateTime>

namespace cere::protocol {

QString labelOf(Category category) {
    switch (category) {
    case Category::Applications:
        return QObject::tr("Applications");
    case Category::Files:
        return QObject::tr("Files and folders");
    case Category::Windows:
        return QObject::tr("Windows and workspaces");
    case Category::Media:
        return QObject::tr("Media and volume");
    case Category::Timers:
        return QObject::tr("Timers");
    case Category::Capture:
        return QObject::tr("Screen capture");
    case Category::Scripts:
        return QObject::tr("Saved scripts");
    case Category::Delegation:
        return QObject::tr("Delegation");
    case Category::Web:
        return QObject::tr("Web search");
    case Category::Memory:
        return QObject::tr("Project memory");
    }
    return {};
}

QString labelOf(Basis basis) {
    switch (basis) {
    case Basis::Routine:
        return QObject::tr("Allowed");
    case Basis::Granted:
        return QObject::tr("Granted");
    case Basis::Skipped:
        return QObject::tr("Prompts skipped");
    case Basis::Powered:
        return QObject::tr("Power session");
    case Basis::Asked:
        return QObject::tr("Asks first");
    case Basis::Paused:
        return QObject::tr("Paused");
    case Basis::CategoryOff:
        return QObject::tr("Off");
    case Basis::ToolsOff:
        return QObject::tr("No desktop tools");
    case Basis::ReadOnly:
        return QObject::tr("Read-only");
    case Basis::NotAdmitted:
        return QObject::tr("Not admitted");
    case Basis::NotForActor:
        return QObject::tr("Not available");
    }
    return {};
}

QString labelOf(const Lease& lease) {
    if (lease.cli && lease.computer)
        return QObject::tr("CLI full access and computer control");
    return lease.cli ? QObject::tr("CLI full access") : QObject::tr("Computer control");
}

QString timeLeft(qint64 expiresAt) {
    const std::chrono::milliseconds left{
        std::max<qint64>(0, expiresAt - QDateTime::currentMSecsSinceEpoch())};
    const auto minutes = std::chrono::ceil<std::chrono::minutes>(left).count();
    if (minutes < 60)
        return QObject::tr("%1 min").arg(minutes);
    if (minutes % 60 == 0)
        return QObject::tr("%1 h").arg(minutes / 60);
    return QObject::tr("%1 h %2 min").arg(minutes / 60).arg(minutes % 60);
}

} // namespace cere::protocol
