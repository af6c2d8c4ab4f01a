#include "broker/telemetry/watcher.h"

#include "broker/telemetry/files.h"

#include <QDeadlineTimer>
#include <QStandardPaths>

#include <filesystem>

#include <sys/inotify.h>
#include <sys/stat.h>

namespace cere::telemetry {
namespace {

constexpr qsizetype ignoreFileLimit = qsizetype{256} * 1024;
constexpr auto usualExclusions =
    "node_modules/\n.venv/\nvenv/\n__pycache__/\n.cache/\n.mypy_cache/\n.pytest_cache/\n.ruff_cache/\n.tox/\n"
    ".gradle/\n.next/\nvendor/\nbuild/\ndist/\ntarget/\ncoverage/"
    "\n*~\n*.sw[a-px]\n*.tmp\n*.temp\n.#*\n\\#*#\n4913\n";

IgnoreRules::Shared rulesAbove(const QByteArray& root) {
    const auto config = QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation);
    const auto global = readSmallFile(canonical(QFile::encodeName(config) + "/git/ignore"), ignoreFileLimit);
    return std::make_shared<IgnoreRules>(root,
                                         readSmallFile(childOf(root, ".git/info/exclude"), ignoreFileLimit),
                                         std::make_shared<IgnoreRules>(root, global));
}

} // namespace

Watcher::Watcher(QByteArrayList roots, const QStringList& exclusions)
    : m_roots(std::move(roots)),
      m_inotify(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)),
      m_edits(std::bind_front(&Watcher::rootOfFile, this)) {
    if (!m_inotify) {
        degrade(u"Files cannot be watched. Check `sysctl fs.inotify.max_user_instances`."_s);
        return;
    }
    m_notifier.setSocket(m_inotify.get());
    m_notifier.setEnabled(true);
    connect(&m_notifier, &QSocketNotifier::activated, this, &Watcher::readEvents);
    m_walk.setSingleShot(true);
    m_walk.callOnTimeout(this, &Watcher::visitSome);
    for (const auto& root : std::as_const(m_roots)) {
        m_exclusions.try_emplace(root, root, usualExclusions + exclusions.join(u'\n').toUtf8() + "\n.git");
        plan({.path = root});
    }
    visitSome();
}

void Watcher::clear() {
    // The kernel's queue is at most a few of these reads long. A writer that keeps it filled is not waited
    // for.
    for (int reads = 0; reads < 64 && readEvents(); ++reads) {
    }
    for (auto& visit : m_visits)
        visit.isNew = false;
    m_edits.clear();
}

void Watcher::plan(Visit visit) {
    if (std::ssize(m_visits) >= 2 * watchLimit) {
        degrade(u"There are too many folders to watch. Leave some out."_s);
        return;
    }
    m_visits.push_back(std::move(visit));
    m_walk.start();
}

void Watcher::visitSome() {
    // In slices, so that shells and reports are served during the walk of a large tree.
    for (const QDeadlineTimer slice{20ms}; !m_visits.empty() && !slice.hasExpired();) {
        const auto next = std::move(m_visits.front());
        m_visits.pop_front();
        visit(next);
    }
    if (!m_visits.empty())
        m_walk.start();
    emit changed();
}

std::optional<Watcher::Folder> Watcher::placeOf(const QByteArray& path) const {
    if (m_roots.contains(path))
        return Folder{.root = path, .inherited = rulesAbove(path)};
    const auto* parent = parentIfWanted(path, true);
    return parent ? std::optional{Folder{.root = parent->root, .inherited = parent->rules}} : std::nullopt;
}

void Watcher::visit(const Visit& visit) {
    auto folder = placeOf(visit.path);
    if (!folder) {
        forget(visit.path);
        return;
    }
    if (watches() >= watchLimit && !m_folders.contains(visit.path)) {
        degrade(u"There are too many folders to watch. Leave some out."_s);
        return;
    }
    folder->watch = ::inotify_add_watch(m_inotify.get(), visit.path.constData(),
                                        IN_CLOSE_WRITE | IN_CREATE | IN_DELETE | IN_MOVE | IN_MOVE_SELF |
                                            IN_ONLYDIR | IN_DONT_FOLLOW | IN_EXCL_UNLINK);
    if (folder->watch < 0) {
        if (errno == ENOSPC)
            degrade(
                u"The system has no watches left. Leave folders out or raise fs.inotify.max_user_watches, "
                "then pause and resume."_s);
        else if (visit.path == folder->root || (errno != ENOENT && errno != ENOTDIR))
            degrade(u"A folder cannot be watched: %1."_s.arg(qt_error_string(errno)));
        return;
    }
    const auto own = readSmallFile(childOf(visit.path, ".gitignore"), ignoreFileLimit);
    folder->rules =
        own.isEmpty() ? folder->inherited : std::make_shared<IgnoreRules>(visit.path, own, folder->inherited);
    m_paths.insert(folder->watch, visit.path);
    m_folders[visit.path] = *folder;

    std::error_code error;
    for (std::filesystem::directory_iterator entry{visit.path.toStdString(), error};
         entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
        const auto path = QByteArray::fromStdString(entry->path().native());
        if (entry->is_symlink(error))
            continue;
        if (entry->is_directory(error))
            plan({.path = path, .isNew = visit.isNew});
        else if (visit.isNew && parentIfWanted(path, false))
            m_edits.note({.path = path, .created = true, .at = Clock::now()});
    }
}

void Watcher::forget(const QByteArray& path) {
    const auto top = m_folders.find(path);
    if (top == m_folders.end())
        return;
    const auto root = top->second.root;
    for (auto entry = top; entry != m_folders.end() && entry->first.startsWith(path);) {
        if (!isWithin(entry->first, path) || entry->second.root != root) {
            ++entry;
            continue;
        }
        // A folder that has moved keeps its watch, which may already serve the new name.
        if (m_paths.value(entry->second.watch) == entry->first) {
            ::inotify_rm_watch(m_inotify.get(), entry->second.watch);
            m_paths.remove(entry->second.watch);
        }
        entry = m_folders.erase(entry);
    }
}

bool Watcher::readEvents() {
    alignas(inotify_event) std::array<char, 65536> buffer; // NOLINT(*-member-init)
    const auto size = ::read(m_inotify.get(), buffer.data(), buffer.size());
    for (ssize_t at = 0; at < size;) {
        const auto* event = reinterpret_cast<const inotify_event*>(&buffer[at]);
        handle(*event);
        at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
    }
    return size > 0;
}

void Watcher::handle(const inotify_event& event) {
    const auto is = [&](quint32 mask) { return (event.mask & mask) != 0; };
    if (is(IN_Q_OVERFLOW)) {
        degrade(u"Files changed too fast, and some edits were missed. Pause and resume to start afresh."_s);
        for (const auto& root : std::as_const(m_roots))
            plan({.path = root});
    }
    const auto folder = m_paths.value(event.wd);
    if (folder.isEmpty())
        return;
    if (is(IN_IGNORED | IN_MOVE_SELF)) {
        forget(folder);
        plan({.path = folder}); // Another may have taken its place.
    }
    if (event.len == 0)
        return;
    const QByteArray name{static_cast<const char*>(event.name)};
    const auto path = childOf(folder, name);
    const bool isGone = is(IN_DELETE | IN_MOVED_FROM);
    if (name == ".gitignore" && !is(IN_CREATE))
        plan({.path = folder});
    if (is(IN_ISDIR) && isGone) {
        forget(path);
    } else if (is(IN_ISDIR)) {
        plan({.path = path, .isNew = is(IN_CREATE)});
        return;
    } else if (!parentIfWanted(path, false)) {
        return;
    } else if (isGone) {
        m_edits.remove(path);
    } else {
        m_edits.note({.path = path, .created = is(IN_CREATE), .at = Clock::now()});
    }
    emit changed();
}

const Watcher::Folder* Watcher::parentIfWanted(const QByteArray& path, bool isFolder) const {
    const auto parent = m_folders.find(path.left(std::max(qsizetype{1}, path.lastIndexOf('/'))));
    if (parent == m_folders.end())
        return nullptr;
    const auto& folder = parent->second;
    const bool ignored =
        m_exclusions.at(folder.root).ignores(path, isFolder) || folder.rules->ignores(path, isFolder);
    return ignored ? nullptr : &folder;
}

QByteArray Watcher::rootOfFile(const QByteArray& path) const {
    const auto* parent = parentIfWanted(path, false);
    struct stat info = {};
    return parent && ::lstat(path.constData(), &info) == 0 && S_ISREG(info.st_mode) ? parent->root
                                                                                    : QByteArray{};
}

void Watcher::degrade(const QString& problem) {
    if (m_problems.contains(problem))
        return;
    m_problems.append(problem);
    emit changed();
}

} // namespace cere::telemetry
