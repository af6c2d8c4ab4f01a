#include "broker/steering/filefinder.h"

#include "broker/checkouts/git.h"

#include <cstring>

namespace cere {
namespace {

constexpr int walkLimit = 20'000;
constexpr qsizetype sampleFrom = 1000;

/// For a folder that is no repository: its files, the shallow ones first.
QByteArray walk(const QString& folder) {
    QByteArray paths;
    QStringList folders{QString{}};
    for (int seen = 0; seen < walkLimit && !folders.isEmpty();) {
        const auto parent = folders.takeFirst();
        for (const auto& entry :
             QDir{folder + u'/' + parent}.entryInfoList(QDir::AllEntries | QDir::NoDotAndDotDot)) {
            ++seen;
            if (entry.isDir() && !entry.isSymLink())
                folders.append(parent + entry.fileName() + u'/');
            else
                paths += QString{parent + entry.fileName()}.toUtf8() + '\0';
        }
    }
    return paths;
}

} // namespace

FileFinder::FileFinder() {
    m_expiry.setSingleShot(true);
    m_expiry.callOnTimeout([this] {
        m_folder.clear();
        m_listing = {};
    });
}

FileFinder::Listing FileFinder::list(const QString& folder) {
    const auto known =
        git::run(folder, u"ls-files -z --cached --others --exclude-standard --deduplicate"_s.split(u' '));
    const auto paths = known ? *known : walk(folder);
    return {.paths = paths, .folded = paths.toLower()};
}

Task<> FileFinder::refresh(QString folder) {
    const auto listed = offThread([folder] { return list(folder); });
    co_await listed;
    if (m_folder == folder)
        m_listing = listed;
}

Task<QStringList> FileFinder::find(QString folder, QString part, qsizetype limit) {
    // An old listing answers at once, and a new one is made for the next keystroke.
    if (std::exchange(m_folder, folder) != folder)
        m_listing = offThread([folder] { return list(folder); });
    else if (m_fresh.hasExpired())
        refresh(folder);
    m_fresh.setRemainingTime(3s);
    m_expiry.start(1min);
    const auto whole = m_listing;
    // A bare `@` shows only a sample, and Git's index gives one much sooner than a walk of the folder does.
    Listing listing;
    if (part.isEmpty() && !whole.isResolved())
        listing.paths = listing.folded = co_await offThread(
            [folder] { return git::run(folder, {u"ls-files"_s, u"-z"_s}).value_or(QByteArray{}); });
    if (listing.paths.count('\0') < sampleFrom)
        listing = co_await whole;

    const auto wanted = part.toUtf8().toLower();
    using Match = std::tuple<int, size_t, const char*>; // Rank, length and path: the least is the best.
    std::vector<Match> best;
    const char* const start = listing.folded.constData();
    const char* const end = start + listing.folded.size();
    for (const char* path = start; path < end; path += std::strlen(path) + 1) {
        if (std::strstr(path, wanted.constData()) == nullptr)
            continue;
        const char* slash = std::strrchr(path, '/');
        const char* name = slash == nullptr ? path : slash + 1;
        const char* inName = std::strstr(name, wanted.constData());
        const int rank = inName == nullptr ? 2 : static_cast<int>(inName != name);
        const Match match{rank, std::strlen(path), path};
        if (std::ssize(best) == limit && match > best.back())
            continue;
        best.insert(std::ranges::upper_bound(best, match), match);
        best.resize(std::min(best.size(), static_cast<size_t>(limit)));
    }
    QStringList found;
    for (const auto& [rank, length, path] : best)
        found.append(QString::fromUtf8(listing.paths.constData() + (path - start)));
    co_return found;
}

} // namespace cere
