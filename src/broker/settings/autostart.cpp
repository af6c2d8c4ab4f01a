#include "broker/settings/autostart.h"

#include "base/paths.h"
#include "base/savefile.h"
#include "broker/settings/settings.h"
#include "broker/storage/problems.h"
#include "protocol/workspacesettings.h"

#include <QStandardPaths>

namespace cere {
namespace {

/// With `TryExec`, the entry does nothing once Cere has been removed.
QByteArray entryText() {
    static const QRegularExpression special{uR"((["\\$`]))"_s};
    const auto asValue = [](QString text) { return text.replace(u'\\', uR"(\\)"_s); };
    const auto program = paths::siblingProgram(u"cere"_s);
    const auto quoted = QString{program}.replace(special, uR"(\\1)"_s).replace(u'%', "%%"_L1);
    return u"[Desktop Entry]\nType=Application\nName=Cere\nIcon=cere\nTryExec=%1\nExec=\"%2\"\n"_s
        .arg(asValue(program), asValue(quoted))
        .toUtf8();
}

bool setEntry(const QString& path, bool wanted) {
    if (!wanted)
        return QFile::remove(path) || !QFile::exists(path);
    return QDir{}.mkpath(QFileInfo{path}.path()) && saveFile(path, entryText());
}

} // namespace

void followAutostart(const Settings& settings, Problems& problems) {
    QObject::connect(
        &settings, &Settings::changed, &problems, [&problems](const protocol::SettingInfo& setting) {
            if (setting.key != QLatin1StringView{settings::startsAtLogin.spec.key})
                return;
            const QString path = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) +
                                 "/autostart/cere.desktop"_L1;
            if (setEntry(path, setting.value.toBool()))
                problems.clear(setting.key);
            else
                problems.raise(setting.key,
                               u"Start at login is unchanged, because Cere could not write %1."_s.arg(path));
        });
}

} // namespace cere
