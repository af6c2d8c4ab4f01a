#include "ui/chat/filepicker.h"

#include "base/paths.h"
#include "ui/link/matching.h"

#include <QDirIterator>
#include <QLocale>

namespace cere::ui {
namespace {

constexpr qsizetype listedLimit = 500;
constexpr qsizetype examinedLimit = 50'000;

QString folderPart(const QString& path) {
    return path.first(path.lastIndexOf(u'/') + 1);
}

QVariantList entriesMatching(const QString& typed) {
    const auto folder = folderPart(typed);
    const auto wanted = typed.sliced(folder.size());
    if (folder.isEmpty())
        return {};
    const auto hidden = wanted.startsWith(u'.') ? QDir::Hidden : QDir::Filters{};
    QFileInfoList found;
    for (QDirIterator each{paths::expandHome(folder), QDir::AllEntries | QDir::NoDotAndDotDot | hidden};
         each.hasNext() && found.size() < examinedLimit;)
        found.append(each.nextFileInfo());
    std::ranges::sort(
        found, {}, [](const QFileInfo& info) { return std::pair{!info.isDir(), info.fileName().toLower()}; });
    if (!wanted.isEmpty())
        found =
            bestMatches(found, [&](const QFileInfo& info) { return matchScore(wanted, info.fileName()); });

    QVariantList entries;
    for (const auto& info : found.mid(0, listedLimit)) {
        entries.append(
            QVariantMap{{u"name"_s, info.fileName()},
                        {u"path"_s, QString{folder + info.fileName()}},
                        {u"isFolder"_s, info.isDir()},
                        {u"size"_s, info.isDir() ? QString{} : QLocale{}.formattedDataSize(info.size(), 0)}});
    }
    return entries;
}

} // namespace

void FilePicker::setPath(const QString& path) {
    // A whole path that is typed or pasted after the folder replaces it.
    const auto restart = std::max(path.lastIndexOf("//"_L1), path.lastIndexOf("/~/"_L1));
    m_path = path.sliced(restart + 1);
    emit pathChanged();
    list();
}

Task<> FilePicker::list() {
    if (std::exchange(m_listing, true))
        co_return;
    const QPointer alive{this};
    for (QString listed; listed != m_path;) {
        listed = m_path;
        const auto entries = co_await offThread([listed] { return entriesMatching(listed); });
        if (!alive)
            co_return;
        m_entries = entries;
    }
    m_listing = false;
    emit entriesChanged();
    if (std::exchange(m_chooseOnceListed, false))
        choose(0);
}

void FilePicker::choose(int index) {
    m_chooseOnceListed = m_listing;
    if (m_listing)
        return;
    const auto entry = m_entries.value(index).toMap();
    const auto path = entry.value(u"path"_s, m_path).toString();
    if (entry.value(u"isFolder"_s).toBool())
        setPath(path + u'/');
    else if (!path.endsWith(u'/'))
        emit picked(paths::expandHome(path));
}

void FilePicker::goUp() {
    const auto parent = QDir::cleanPath(paths::expandHome(folderPart(m_path)) + "/.."_L1);
    setPath(parent.size() <= 1 || parent == "/.."_L1 ? u"/"_s : paths::abbreviateHome(parent) + u'/');
}

} // namespace cere::ui
