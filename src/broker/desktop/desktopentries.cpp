#include "broker/desktop/desktopentries.h"

#include <QDirIterator>
#include <QStandardPaths>

namespace cere::desktop {
namespace {

constexpr qint64 entrySizeLimit = qint64{1024} * 1024;

QString unescaped(QByteArrayView value) {
    auto text = QString::fromUtf8(value);
    for (auto at = text.indexOf(u'\\'); at >= 0 && at + 1 < text.size(); at = text.indexOf(u'\\', at + 1)) {
        if (const auto code = text[at + 1]; code == u'\\')
            text.remove(at, 1);
        else if (QStringView{u"sntr"}.contains(code))
            text.replace(at, 2, u' ');
    }
    return text;
}

/// The keys of a file's main group, each in the closest of some locales. It points into the file.
class MainGroup {
public:
    MainGroup(QByteArrayView content, const QByteArrayList& locales) {
        for (bool inside = false; !content.isEmpty();) {
            const auto end = content.indexOf('\n');
            const auto line = (end < 0 ? content : content.first(end)).trimmed();
            content = end < 0 ? QByteArrayView{} : content.sliced(end + 1);
            if (line.startsWith('[') && inside)
                return;
            if (!inside)
                inside = line == "[Desktop Entry]" || line == "\xEF\xBB\xBF[Desktop Entry]";
            else if (const auto equals = line.indexOf('='); equals > 0 && !line.startsWith('#'))
                add(line.first(equals).trimmed(), line.sliced(equals + 1).trimmed(), locales);
        }
    }

    QString text(QByteArrayView key) const { return unescaped(m_values.value(key).second); }
    bool isSet(QByteArrayView key) const { return m_values.value(key).second == "true"; }
    bool namesAny(QByteArrayView key, const QStringList& names) const {
        return std::ranges::any_of(text(key).split(u';'),
                                   [&](const QString& name) { return names.contains(name); });
    }

private:
    void add(QByteArrayView key, QByteArrayView value, const QByteArrayList& locales) {
        auto distance = locales.size();
        if (const auto open = key.indexOf('['); open > 0 && key.endsWith(']')) {
            distance = locales.indexOf(key.sliced(open + 1).chopped(1));
            key = key.first(open);
        }
        if (distance >= 0 && distance <= m_values.value(key, {locales.size(), {}}).first)
            m_values.insert(key, {distance, value});
    }

    QHash<QByteArrayView, std::pair<qsizetype, QByteArrayView>> m_values;
};

bool belongsInMenu(const MainGroup& group, const Audience& audience) {
    if (group.text("Type") != "Application"_L1 || group.isSet("NoDisplay") || group.isSet("Hidden"))
        return false;
    if (group.namesAny("NotShowIn", audience.desktops) ||
        (!group.text("OnlyShowIn").isEmpty() && !group.namesAny("OnlyShowIn", audience.desktops)))
        return false;
    const auto needed = group.text("TryExec");
    return needed.isEmpty() || !QStandardPaths::findExecutable(needed).isEmpty();
}

} // namespace

Audience Audience::current() {
    const auto locale = QLocale::system().uiLanguages().value(0).replace(u'-', u'_');
    return {.locales = {locale.toLatin1(), locale.section(u'_', 0, 0).toLatin1()},
            .desktops = qEnvironmentVariable("XDG_CURRENT_DESKTOP").split(u':', Qt::SkipEmptyParts)};
}

std::optional<DesktopEntry> parseDesktopEntry(QByteArrayView content, const Audience& audience) {
    const MainGroup group{content, audience.locales};
    const auto name = group.text("Name").simplified();
    const auto command = group.text("Exec");
    if (name.isEmpty() || (command.isEmpty() && !group.isSet("DBusActivatable")) ||
        !belongsInMenu(group, audience))
        return {};
    const auto generic = group.text("GenericName");
    const auto comment = group.text("Comment");
    return DesktopEntry{
        .application = {.name = name,
                        .comment = (comment.isEmpty() ? generic : comment).simplified(),
                        .keywords =
                            u"%1 %2"_s.arg(generic, group.text("Keywords")).replace(u';', u' ').simplified(),
                        .icon = group.text("Icon")},
        .command = command};
}

QList<DesktopEntry> findDesktopEntries(const QStringList& folders, const Audience& audience) {
    constexpr auto suffix = ".desktop"_L1;
    QList<DesktopEntry> entries;
    QSet<QString> seen;
    for (const auto& folder : folders) {
        QDirIterator files{folder, QDir::Files, QDirIterator::Subdirectories | QDirIterator::FollowSymlinks};
        while (files.hasNext()) {
            QFile file{files.next()};
            if (!file.fileName().endsWith(suffix))
                continue;
            const auto id =
                file.fileName().sliced(folder.size() + 1).chopped(suffix.size()).replace(u'/', u'-');
            if (seen.contains(id) || !file.open(QIODevice::ReadOnly | QIODevice::Unbuffered))
                continue;
            seen.insert(id);
            if (auto entry = parseDesktopEntry(file.read(std::min(file.size(), entrySizeLimit)), audience)) {
                entry->application.id = id;
                entry->path = file.fileName();
                entries.append(*entry);
            }
        }
    }
    std::ranges::sort(entries, [](const DesktopEntry& one, const DesktopEntry& other) {
        const int order = one.application.name.compare(other.application.name, Qt::CaseInsensitive);
        return order == 0 ? one.application.id < other.application.id : order < 0;
    });
    return entries;
}

} // namespace cere::desktop
