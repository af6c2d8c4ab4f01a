#include "broker/checkouts/recording.h"

#include <QTemporaryDir>

namespace cere::checkouts {
namespace {

constexpr qsizetype fileCountLimit = 5000;
constexpr qint64 sideLimit = qint64{128} * 1024 * 1024;
constexpr qsizetype pathsPerCall = 200;

auto tooMuch() {
    return fail(ErrorCode::Unavailable, u"More than 5,000 files or 128 MiB are uncommitted or changed. "
                                        "Commit or ignore some, and later turns get checkpoints."_s);
}

Result<void> checkAmount(const QString& root, const QStringList& paths) {
    qint64 bytes = 0;
    for (const auto& path : paths.mid(0, fileCountLimit)) {
        const auto size = QFileInfo{root + u'/' + path}.size();
        bytes += size <= fileLimit ? size : 0;
    }
    return paths.size() > fileCountLimit || bytes > sideLimit ? tooMuch() : Result<void>{};
}

} // namespace

bool Recording::Survey::ignores(const QString& path) const {
    for (auto end = path.indexOf(u'/'); end >= 0; end = path.indexOf(u'/', end + 1)) {
        if (ignored.contains(path.first(end + 1)))
            return true;
    }
    return ignored.contains(path);
}

Result<Recording::Survey> Recording::survey() const {
    const auto position = git::locate(m_folder);
    const auto status =
        position ? git::run(m_folder, u"status --porcelain -z --untracked-files=all --no-renames "
                                      "--ignored=matching --ignore-submodules=all -- ."_s.split(u' '))
                 : fail(position.error());
    if (!status)
        return fail(status.error());
    Survey found{.position = *position};
    for (const auto& record : git::records(*status)) {
        const auto path = QString::fromUtf8(record.sliced(3));
        // A folder that is listed whole is a repository of its own.
        (record.startsWith("!!") || path.endsWith(u'/') ? found.ignored : found.dirty).insert(path);
    }
    return found;
}

void Recording::begin() {
    const auto numbers = Step::numbersOn(m_shelf);
    const Step previous{m_shelf, numbers.isEmpty() ? 0 : numbers.last()};
    if (const auto record = previous.load(); record && record->files.isEmpty())
        QDir{previous.folder()}.removeRecursively();
    m_step = {m_shelf, previous.number() + 1};
    m_record.time = QDateTime::currentMSecsSinceEpoch();
    auto begun = m_step.save({.time = m_record.time, .problem = u"Cere ended during this turn."_s});
    begun = begun ? captureDirty() : begun;
    if (!begun)
        m_record.problem = begun.error().message;
}

Result<void> Recording::captureDirty() {
    const auto found = survey();
    const auto allowed =
        found ? checkAmount(found->position.root, found->dirty.values()) : fail(found.error());
    if (!allowed)
        return allowed;
    m_survey = *found;
    m_record.root = m_survey.position.root;
    for (const auto& path : std::as_const(m_survey.dirty)) {
        const auto version = m_step.capture(Side::Before, m_record.root, path);
        if (!version)
            return fail(version.error());
        m_before.insert(path, *version);
    }
    return {};
}

Result<QStringList> Recording::candidates(const Survey& after) const {
    auto paths = m_survey.dirty + after.dirty;
    QStringList heads{m_survey.position.head, after.position.head};
    if (heads[0] != heads[1]) {
        const auto listing =
            heads.removeAll(QString{}) > 0 ? u"ls-tree --full-name"_s : u"diff-tree --no-renames"_s;
        const auto committed =
            git::run(m_folder, listing.split(u' ')
                                   << u"-r"_s << u"-z"_s << u"--name-only"_s << heads << u"--"_s << u"."_s);
        if (!committed)
            return fail(committed.error());
        for (const auto& path : git::records(*committed))
            paths.insert(QString::fromUtf8(path));
    }
    // What was ignored before has no copy. It must not pass for new, or an undo would delete it.
    paths.removeIf(
        [this](const QString& path) { return !m_before.contains(path) && m_survey.ignores(path); });
    auto sorted = paths.values();
    sorted.sort();
    return sorted;
}

Result<void> Recording::captureCommitted(const QStringList& paths) {
    const QSet<QString> wanted{paths.begin(), paths.end()};
    QByteArray entries;
    QStringList found;
    qint64 bytes = 0;
    for (qsizetype start = 0; start < paths.size(); start += pathsPerCall) {
        const auto tree =
            git::run(m_record.root, QStringList{u"ls-tree"_s, u"-rlz"_s, m_survey.position.head, u"--"_s} +
                                        paths.mid(start, pathsPerCall));
        if (!tree)
            return fail(tree.error());
        for (const auto& record : git::records(*tree)) {
            const auto tab = record.indexOf('\t');
            const auto facts = record.first(tab).simplified().split(' '); // Mode, type, id and size.
            const auto path = QString::fromUtf8(record.sliced(tab + 1));
            if (facts[1] != "blob" || !wanted.contains(path))
                continue;
            m_before[path] = {.kind = FileKind::Unkept};
            if (const auto size = facts[3].toLongLong(); size <= fileLimit) {
                entries += facts[0] + ' ' + facts[2] + record.sliced(tab) + '\0';
                found.append(path);
                bytes += size;
            }
        }
    }
    if (found.isEmpty() || bytes > sideLimit)
        return found.isEmpty() ? Result<void>{} : tooMuch();

    // A checkout applies line ends and filters, as the one that made the user's files did.
    const QTemporaryDir scratch{m_step.folder() + "/committed"_L1};
    if (!scratch.isValid())
        return fail(ErrorCode::Storage,
                    u"A checkpoint could not be written: %1."_s.arg(scratch.errorString()));
    const auto index = scratch.filePath(u"index"_s);
    const auto tree = scratch.filePath(u"tree"_s);
    auto done = git::run(m_record.root, {u"update-index"_s, u"-z"_s, u"--index-info"_s},
                         {.input = entries, .indexFile = index});
    if (done)
        done = git::run(m_record.root, {u"checkout-index"_s, u"--all"_s, u"--prefix=%1/"_s.arg(tree)},
                        {.indexFile = index});
    for (const auto& path : std::as_const(found)) {
        const auto version = done ? m_step.capture(Side::Before, tree, path) : fail(done.error());
        if (!version)
            return fail(version.error());
        m_before[path] = *version;
    }
    return {};
}

Result<QList<FileChange>> Recording::compare() {
    const auto after = survey();
    if (after && after->position.root != m_record.root)
        return fail(ErrorCode::Conflict, u"The folder became part of another repository during the turn."_s);
    const auto paths = after ? candidates(*after) : fail(after.error());
    auto ready = paths ? checkAmount(m_record.root, *paths) : fail(paths.error());
    if (ready && !m_survey.position.head.isEmpty()) {
        auto clean = *paths;
        clean.removeIf([this](const QString& path) { return m_before.contains(path); });
        ready = captureCommitted(clean);
    }
    if (!ready)
        return fail(ready.error());

    QList<FileChange> files;
    for (const auto& path : *paths) {
        // A name that is not UTF-8 can be shown, but not opened.
        const bool isUnnamed = path.contains(QChar::ReplacementCharacter) && !m_survey.dirty.contains(path);
        const auto now =
            isUnnamed ? Version{.kind = FileKind::Unkept} : m_step.capture(Side::After, m_record.root, path);
        if (!now)
            return fail(now.error());
        if (const auto before = isUnnamed ? *now : m_before.value(path); isUnnamed || !now->isSameAs(before))
            files.append({.path = path, .before = before, .after = *now});
    }
    return files;
}

void Recording::end(bool shared) {
    m_record.shared = shared;
    if (m_record.problem.isEmpty()) {
        const auto files = compare();
        m_record.files = files.value_or(QList<FileChange>{});
        m_record.problem = files ? QString{} : files.error().message;
    }
    m_step.keepOnly(m_record.files);
    m_step.countLines(m_record.files);
    if (const auto saved = m_step.save(m_record); !saved)
        qWarning().noquote() << saved.error().message;
}

} // namespace cere::checkouts
