#include "broker/checkouts/step.h"

#include "broker/checkouts/git.h"

#include <QCryptographicHash>

#include <sys/stat.h>
#include <unistd.h>

namespace cere::checkouts {
namespace {

constexpr qsizetype shownDiffLimit = qsizetype{1024} * 1024;

QString digestOf(const QByteArray& bytes) {
    return QString::fromLatin1(QCryptographicHash::hash(bytes, QCryptographicHash::Sha1).toHex());
}

QStringList comparison(const QStringList& more) {
    return u"diff --no-index --no-color --no-ext-diff --no-textconv --no-renames"_s.split(u' ') + more;
}

auto unwritable(const QFileDevice& file) {
    return fail(ErrorCode::Storage, u"A checkpoint could not be written: %1."_s.arg(file.errorString()));
}

} // namespace

bool Version::isSameAs(const Version& other) const {
    return kind == other.kind && digest == other.digest && (mode & S_IXUSR) == (other.mode & S_IXUSR);
}

bool isReachedDirectly(const QString& root, const QString& path) {
    for (auto end = path.indexOf(u'/'); end >= 0; end = path.indexOf(u'/', end + 1)) {
        if (QFileInfo{root + u'/' + path.first(end)}.isSymLink())
            return false;
    }
    return true;
}

Version inspect(const QString& root, const QString& path, QByteArray* content) {
    QFile file{root + u'/' + path};
    const auto name = QFile::encodeName(file.fileName());
    struct stat facts = {};
    if (::lstat(name.constData(), &facts) != 0 || S_ISDIR(facts.st_mode) || !isReachedDirectly(root, path))
        return {};
    Version version{.kind = FileKind::Link};
    QByteArray bytes;
    if (S_ISLNK(facts.st_mode)) {
        bytes.resize(PATH_MAX);
        bytes.resize(std::max<ssize_t>(0, ::readlink(name.constData(), bytes.data(), PATH_MAX)));
    } else if (S_ISREG(facts.st_mode) && facts.st_size <= fileLimit && file.open(QIODevice::ReadOnly)) {
        version = {.kind = FileKind::Plain, .mode = facts.st_mode & ACCESSPERMS};
        bytes = file.readAll();
    } else {
        return {.kind = FileKind::Unkept,
                .digest =
                    u"%1 %2.%3"_s.arg(facts.st_size).arg(facts.st_mtim.tv_sec).arg(facts.st_mtim.tv_nsec)};
    }
    version.digest = digestOf(bytes);
    if (content != nullptr)
        *content = bytes;
    return version;
}

Step::Step(const QString& shelf, qint64 number)
    : m_number(number), m_folder(shelf + u'/' + QString::number(number)) {}

QList<qint64> Step::numbersOn(const QString& shelf) {
    QList<qint64> numbers;
    for (const auto& name : QDir{shelf}.entryList(QDir::Dirs | QDir::NoDotAndDotDot))
        numbers.append(name.toLongLong());
    std::ranges::sort(numbers);
    return numbers;
}

QString Step::contentPath(Side side, const QString& path) const {
    return m_folder + (side == Side::Before ? "/before/"_L1 : "/after/"_L1) + digestOf(path.toUtf8());
}

Result<void> Step::save(const StepRecord& record) const {
    for (const auto side : {"/before"_L1, "/after"_L1})
        QDir{}.mkpath(m_folder + side);
    // Not synced, which would cost more than the checkpoint. `load()` reports one that a crash has damaged.
    QFile file{m_folder + "/step.json"_L1};
    if (!file.open(QIODevice::WriteOnly) || file.write(json::serialise(json::write(record))) < 0 ||
        !file.flush())
        return unwritable(file);
    return {};
}

Result<StepRecord> Step::load() const {
    QFile file{m_folder + "/step.json"_L1};
    if (!file.open(QIODevice::ReadOnly))
        return fail(ErrorCode::NotFound, u"Step %1 is not kept."_s.arg(m_number));
    const auto record = json::read<StepRecord>(json::parse(file.readAll()).value_or(QJsonValue{}), {});
    return record.value_or(StepRecord{.problem = u"Its checkpoint is damaged."_s});
}

Result<Version> Step::capture(Side side, const QString& root, const QString& path) const {
    QByteArray content;
    const auto version = inspect(root, path, &content);
    if (version.kind != FileKind::Plain && version.kind != FileKind::Link)
        return version;
    QFile copy{contentPath(side, path)};
    if (!copy.open(QIODevice::WriteOnly) || copy.write(content) != content.size() || !copy.flush())
        return unwritable(copy);
    return version;
}

void Step::keepOnly(const QList<FileChange>& files) const {
    QSet<QString> kept;
    for (const auto& file : files) {
        if (file.before.kind != FileKind::Unkept && file.after.kind != FileKind::Unkept)
            kept.insert(digestOf(file.path.toUtf8()));
    }
    for (const auto side : {"/before"_L1, "/after"_L1}) {
        QDir contents{m_folder + side};
        for (const auto& name : contents.entryList(QDir::Files, QDir::Unsorted)) {
            if (!kept.contains(name))
                contents.remove(name);
        }
    }
}

void Step::countLines(QList<FileChange>& files) const {
    if (files.isEmpty())
        return;
    const auto counts =
        git::run(m_folder, comparison({u"--numstat"_s, u"before"_s, u"after"_s}), {.highestGoodCode = 1});
    static const QRegularExpression line{uR"((\d+)\t(\d+)\t.*([0-9a-f]{40}))"_s};
    QHash<QString, std::pair<qint64, qint64>> byName;
    for (const auto& match : line.globalMatch(QString::fromUtf8(counts.value_or(QByteArray{}))))
        byName.insert(match.captured(3), {match.captured(1).toLongLong(), match.captured(2).toLongLong()});
    for (auto& file : files)
        std::tie(file.added, file.removed) = byName.value(digestOf(file.path.toUtf8()));
}

Result<QString> Step::diff(const QString& path) const {
    const auto record = load();
    if (!record)
        return fail(record.error());
    const auto file = std::ranges::find(record->files, path, &FileChange::path);
    if (file == record->files.end())
        return fail(ErrorCode::NotFound,
                    u"Step %1 did not change %2."_s.arg(QString::number(m_number), path));
    if (file->before.kind == FileKind::Unkept || file->after.kind == FileKind::Unkept)
        return u"\\ Its content was not kept.\n"_s;
    const auto name = [&](Side side, const Version& version) {
        return version.kind == FileKind::Absent ? u"/dev/null"_s : contentPath(side, path);
    };
    const auto output =
        git::run(m_folder, comparison({name(Side::Before, file->before), name(Side::After, file->after)}),
                 {.highestGoodCode = 1});
    if (!output)
        return fail(output.error());
    const auto start = output->indexOf("\n@@");
    if (start < 0)
        return output->contains("\nBinary files") ? u"\\ A binary file.\n"_s : u"\\ No line changed.\n"_s;
    const auto hunks = output->sliced(start + 1);
    return QString::fromUtf8(hunks.size() <= shownDiffLimit
                                 ? hunks
                                 : hunks.first(shownDiffLimit) + "\n\\ The rest is left out.\n");
}

} // namespace cere::checkouts
