#include "broker/memory/store/transfer.h"

#include "base/savefile.h"
#include "base/text.h"
#include "broker/memory/store/claims.h"
#include "broker/memory/store/observations.h"
#include "broker/memory/store/supplies.h"

#include <QSaveFile>
#include <QScopeGuard>

namespace cere::memory {
namespace {

constexpr qint64 longestLine = 1 << 20;
/// Rows further apart than this are not one sitting.
constexpr qint64 sittingGap = std::chrono::milliseconds{1h}.count();

/// What an export adds to `{id, speaker, time, text}`.
struct RowExtras {
    std::optional<protocol::MemoryKind> kind;
    std::optional<bool> localOnly;
    std::optional<qint64> episode;
    std::optional<QList<protocol::Claim>> facts;
};
BOOST_DESCRIBE_STRUCT(RowExtras, (), (kind, localOnly, episode, facts))

std::unexpected<Error> badRow(const QString& problem) {
    return fail(ErrorCode::InvalidParams, problem);
}

QString isoTime(qint64 time) {
    return QDateTime::fromMSecsSinceEpoch(time).toUTC().toString(Qt::ISODateWithMs);
}

class Importer {
public:
    Importer(const Change& change, const protocol::MemoryFile& file)
        : m_change(change),
          m_scope(change.scope(file.project)),
          m_keepsLocal(file.localOnly.value_or(false)) {}

    const protocol::MemoryCount& count() const { return m_count; }
    /// Rows that memory already had, and that the file marks as local.
    const QList<qint64>& knownToKeepLocal() const { return m_toKeepLocal; }

    Result<void> take(const QByteArray& line) {
        QJsonParseError error;
        const auto document = QJsonDocument::fromJson(line, &error);
        if (!document.isObject()) {
            return badRow(
                u"expected one JSON object in UTF-8, such as {\"id\": \"a1\", \"text\": \"…\"} (%1)"_s.arg(
                    document.isArray() ? u"this is a list"_s : error.errorString()));
        }
        const auto row = document.object();
        auto observation = observationOf(row);
        const auto extras = observation ? json::read<RowExtras>(row, u"row"_s) : fail(observation.error());
        if (!extras)
            return fail(extras.error());
        if (extras->kind == protocol::MemoryKind::Note)
            observation->kind = protocol::MemoryKind::Note;
        observation->localOnly = m_keepsLocal || extras->localOnly.value_or(false);
        return store(*observation, *extras);
    }

private:
    Result<Observation> observationOf(const QJsonObject& row) {
        const auto id = row["id"_L1];
        const auto speaker = row["speaker"_L1];
        Observation observation{.kind = protocol::MemoryKind::Import,
                                .role = json::enumNamed<protocol::SourceRole>(row["role"_L1].toString())
                                            .value_or(protocol::SourceRole::Document),
                                .text = row["text"_L1].toString(),
                                .speaker = speaker.toString().simplified(),
                                .source =
                                    id.isDouble() ? id.toVariant().toString() : id.toString().trimmed()};
        if (observation.source.isEmpty() || observation.source.size() > 500)
            return badRow(u"expected \"id\", as a number or as text of at most 500 characters"_s);
        if (text::isBlank(observation.text) || observation.text.size() > protocol::longestMemoryText)
            return badRow(u"expected \"text\", of 1 to %1 characters"_s.arg(protocol::longestMemoryText));
        if (!(speaker.isString() || speaker.isNull() || speaker.isUndefined()) ||
            observation.speaker.size() > 200)
            return badRow(u"expected \"speaker\" as text of at most 200 characters"_s);
        if (const auto time = row["time"_L1]; time != m_lastTime.first) {
            const bool isGiven = !time.isUndefined() && !time.isNull() && time != QString{};
            const auto parsed = isGiven ? parseTime(time.toString()) : m_startedAt;
            if (!parsed)
                return badRow(u"expected \"time\" in ISO 8601, such as 2026-03-14T09:30:00Z"_s);
            m_lastTime = {time, *parsed};
        }
        observation.time = m_lastTime.second;
        return observation;
    }

    Result<void> store(const Observation& observation, const RowExtras& extras) {
        bool isKnown = false;
        bool clashes = false;
        // A row may be one that was exported from here under its own id.
        m_change.db.visit(
            "SELECT id, revision, text FROM observations WHERE scope = ?1 AND source = ?2 UNION ALL "
            "SELECT id, revision, text FROM observations WHERE length(?2) = 36 AND uuid = ?2 AND +scope = ?1",
            {m_scope, observation.source}, [&](const Row& row) {
                isKnown = row.text(2) == observation.text;
                clashes |= row.integer(1) == m_change.revision;
                if (isKnown && observation.localOnly)
                    m_toKeepLocal.append(row.integer(0));
                return !isKnown;
            });
        if (isKnown) {
            ++m_count.skipped;
            return {};
        }
        if (clashes)
            return badRow(
                u"the id “%1” is on an earlier line too, with other text"_s.arg(observation.source));

        const bool continues = extras.episode ? extras.episode == m_lastEpisode
                                              : std::abs(observation.time - m_lastStoredTime) <= sittingGap;
        if (m_episode == 0 || !continues)
            m_episode = episodeFor(m_change, m_scope);
        m_lastEpisode = extras.episode;
        m_lastStoredTime = observation.time;
        const auto row = observe(m_change, m_scope, m_episode, observation);
        ++m_count.rows;
        for (const auto& claim : extras.facts.value_or(QList<protocol::Claim>{})) {
            if (const auto asserted = assertClaim(m_change, row, claim, Standing::Stated); !asserted)
                return badRow(asserted.error().message.chopped(1));
        }
        return {};
    }

    const Change& m_change;
    qint64 m_scope;
    bool m_keepsLocal;
    qint64 m_startedAt = now();
    std::pair<QJsonValue, qint64> m_lastTime{QJsonValue::Null, m_startedAt};
    qint64 m_lastStoredTime = 0;
    std::optional<qint64> m_lastEpisode;
    qint64 m_episode = 0;
    protocol::MemoryCount m_count;
    QList<qint64> m_toKeepLocal;
};

/// The accepted facts of a scope, under each passage that they quote.
QHash<QString, QList<protocol::Claim>> claimsByWitness(Connection& db, qint64 scope) {
    QHash<QString, QList<protocol::Claim>> claims;
    const FactView view{db, scope, latestRevision(db)};
    const auto bound = [](std::optional<qint64> time) {
        return time ? std::optional{json::Text<0, 100>{isoTime(*time)}} : std::nullopt;
    };
    for (const auto& assertion :
         view.about(integers(db, "SELECT subject FROM claims WHERE scope = ?", {scope}))) {
        if (assertion.status == protocol::FactStatus::Candidate)
            continue;
        const auto fact = view.describe(assertion);
        for (const auto& witness : fact.witnesses) {
            claims[witness.source.id].append(
                {.subject = {fact.subject.name},
                 .subjectType = fact.subject.type,
                 .predicate = fact.predicate,
                 .object = {fact.value},
                 .objectType = fact.object ? std::optional{fact.object->type} : std::nullopt,
                 .negated = fact.negated,
                 .validFrom = bound(fact.validFrom),
                 .validTo = bound(fact.validTo),
                 .quote = {witness.quote}});
        }
    }
    return claims;
}

} // namespace

Result<protocol::MemoryCount> importFile(Connection& db, const protocol::MemoryFile& file,
                                         const std::stop_token& stop) {
    QFile input{file.path};
    if (!QFileInfo{file.path}.isFile() || !input.open(QIODevice::ReadOnly)) {
        return fail(ErrorCode::NotFound,
                    u"Cere could not read %1: %2."_s.arg(file.path, input.error() == QFile::NoError
                                                                        ? u"there is no such file"_s
                                                                        : input.errorString()));
    }
    if (input.peek(3) == "\xEF\xBB\xBF")
        input.skip(3);
    // Random ids land all over their index.
    db.execute("PRAGMA cache_size = -65536");
    const auto shrink =
        qScopeGuard([&] { db.executeScript("PRAGMA cache_size = -2000; PRAGMA shrink_memory"); });

    return change(db, "import", [&](const Change& change) -> Result<protocol::MemoryCount> {
        Importer importer{change, file};
        QByteArray buffer{longestLine + 1, Qt::Uninitialized};
        for (qint64 number = 1; !input.atEnd(); ++number) {
            const auto length = input.readLine(buffer.data(), buffer.size());
            if (length < 0 || stop.stop_requested())
                return fail(ErrorCode::Cancelled, u"The import was cut short. Nothing was imported."_s);
            const auto line = QByteArray::fromRawData(buffer.constData(), length);
            if (length < longestLine && QByteArrayView{line}.trimmed().isEmpty())
                continue;
            const auto taken =
                length < longestLine ? importer.take(line) : badRow(u"it is longer than 1 MiB"_s);
            if (!taken)
                return badRow(u"line %1: %2. Nothing was imported."_s.arg(QString::number(number),
                                                                          taken.error().message));
        }
        keepLocal(db, importer.knownToKeepLocal());
        return importer.count();
    });
}

Result<protocol::MemoryCount> exportFile(Connection& db, const protocol::MemoryFile& file) {
    const auto scope = findScope(db, file.project);
    const auto claims = claimsByWitness(db, scope);
    QSaveFile output{file.path};
    protocol::MemoryCount count;
    QSet<QString> usedIds;
    if (output.open(QIODevice::WriteOnly))
        output.setPermissions(QFile::ReadOwner | QFile::WriteOwner);
    db.visit("SELECT uuid, source, kind, role, local_only, episode, time, speaker, text FROM observations "
             "WHERE scope = ? ORDER BY episode, id",
             {scope}, [&](const Row& row) {
                 const auto kind = static_cast<protocol::MemoryKind>(row.integer(2));
                 const bool keepsId = kind == protocol::MemoryKind::Import && !usedIds.contains(row.text(1));
                 if (keepsId)
                     usedIds.insert(row.text(1));
                 const auto facts = claims.find(row.text(0));
                 auto line = json::write(RowExtras{.kind = kind,
                                                   .localOnly = row.integer(4) != 0,
                                                   .episode = row.integer(5),
                                                   .facts = facts == claims.end() ? std::nullopt
                                                                                  : std::optional{*facts}})
                                 .toObject();
                 line["id"_L1] = row.text(keepsId ? 1 : 0);
                 line["role"_L1] = json::write(static_cast<protocol::SourceRole>(row.integer(3)));
                 line["time"_L1] = isoTime(row.integer(6));
                 line["speaker"_L1] = row.text(7);
                 line["text"_L1] = row.text(8);
                 ++count.rows;
                 return output.isOpen() && output.write(json::serialise(line) + '\n') > 0;
             });
    if (const auto error = db.takeError())
        return fail(*error);
    if (!output.isOpen() || !commitWhole(output))
        return fail(ErrorCode::Storage,
                    u"Cere could not write %1: %2."_s.arg(file.path, output.errorString()));
    return count;
}

} // namespace cere::memory
