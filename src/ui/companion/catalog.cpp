#include "ui/companion/catalog.h"

#include "base/json.h"
#include "base/paths.h"

#include <QFile>
#include <QJsonDocument>

namespace cere::ui {
namespace {

constexpr qint64 largestCatalog = 1 << 20;

std::unexpected<Error> damage(const QString& place, const QString& what) {
    return fail(ErrorCode::ParseError, u"%1: %2"_s.arg(place, what));
}

/// A number must suit its name, wherever it stands. Beyond these limits her springs would fly apart.
Result<void> checkNumbers(const QJsonValue& value, const QString& name, const QString& place) {
    static const QHash<QString, std::pair<double, double>> limits{{u"ms"_s, {50, 600'000}},
                                                                  {u"pauseMs"_s, {1000, 3'600'000}},
                                                                  {u"blinkMs"_s, {500, 60'000}},
                                                                  {u"pace"_s, {0.1, 40}},
                                                                  {u"hz"_s, {0, 8}},
                                                                  {u"phase"_s, {-1, 1}},
                                                                  {u"vary"_s, {0, 0.5}},
                                                                  {u"x"_s, {-200, 200}},
                                                                  {u"y"_s, {-200, 200}},
                                                                  {u"r"_s, {-360, 360}},
                                                                  {u"sx"_s, {-2, 2}},
                                                                  {u"sy"_s, {-2, 2}},
                                                                  {u"presence"_s, {0, 3}},
                                                                  {u"sway"_s, {0, 3}},
                                                                  {u"head"_s, {0, 3}},
                                                                  {u"hands"_s, {0, 3}},
                                                                  {u"gaze"_s, {-2, 2}}};
    const auto object = value.toObject();
    for (auto field = object.begin(); field != object.end(); ++field) {
        if (const auto checked = checkNumbers(field.value(), field.key(), place); !checked)
            return checked;
    }
    for (const QJsonValue item : value.toArray()) {
        if (const auto checked = checkNumbers(item, name, item["name"_L1].toString(place)); !checked)
            return checked;
    }
    const auto limit = limits.constFind(name);
    if (limit == limits.cend() || value.isObject() || value.isArray())
        return {};
    if (const auto [least, most] = *limit;
        !value.isDouble() || value.toDouble() < least || value.toDouble() > most)
        return damage(place, u"\"%1\" must be a number from %2 to %3"_s.arg(name).arg(least).arg(most));
    return {};
}

Life lifeOf(const QJsonValue& factors) {
    Life life{.pace = factors["pace"_L1].toDouble(1)};
    for (size_t channel = 0; channel < Life::channels.size(); ++channel)
        life.sizes.at(channel) = factors[QLatin1StringView{Life::channels.at(channel)}].toDouble(1);
    return life;
}

Interval intervalOf(const QJsonValue& bounds, Interval usual) {
    const int shortest = bounds[0].toInt(usual.shortest);
    return {.shortest = shortest, .longest = std::max(shortest, bounds[1].toInt(usual.longest))};
}

} // namespace

Life Life::operator*(const Life& other) const {
    Life product{.pace = pace * other.pace};
    std::ranges::transform(sizes, other.sizes, product.sizes.begin(), std::multiplies{});
    return product;
}

const Catalog& Catalog::inUse() {
    static const auto catalog =
        load(paths::stateDirectory() + "/motions.json"_L1, load(u":/assets/motions.json"_s));
    return catalog;
}

Catalog Catalog::load(const QString& path, Catalog fallback) {
    QFile file{path};
    if (!file.exists())
        return fallback;
    auto loaded = !file.open(QIODevice::ReadOnly) ? fail(ErrorCode::Storage, file.errorString())
                  : file.size() > largestCatalog  ? fail(ErrorCode::ParseError, u"it is larger than 1 MiB"_s)
                                                  : parse(file.read(largestCatalog));
    if (loaded)
        return *loaded;
    fallback.m_problem =
        QObject::tr("%1 was set aside: %2.").arg(paths::abbreviateHome(path), loaded.error().message);
    return fallback;
}

Result<Catalog> Catalog::parse(const QByteArray& text) {
    QJsonParseError error;
    Catalog catalog;
    catalog.m_description = QJsonDocument::fromJson(text, &error).object();
    if (error.error != QJsonParseError::NoError)
        return damage(u"line %1"_s.arg(text.left(error.offset).count('\n') + 1), error.errorString());
    for (const auto& name : catalog.m_description.keys()) {
        if (const auto checked = checkNumbers(catalog.m_description.value(name), {}, name); !checked)
            return fail(checked.error());
    }
    for (const auto step : {&Catalog::readClips, &Catalog::readProfiles, &Catalog::readMoods}) {
        if (const auto done = std::invoke(step, catalog); !done)
            return fail(done.error());
    }
    return catalog;
}

Result<void> Catalog::readClips() {
    for (const QJsonValue clip : section("clips"_L1).toArray()) {
        const auto name = clip["name"_L1].toString();
        const auto intent = json::enumNamed<Cue>(clip["intent"_L1].toString());
        if (name.isEmpty() || m_clips.contains(name))
            return damage(u"clip %1"_s.arg(m_entries.size() + 1), u"it needs a name of its own"_s);
        if (!intent || clip["keys"_L1].toArray().isEmpty())
            return damage(name, u"a clip needs a known intent, and keys"_s);
        m_entries.append({.name = name, .label = clip["label"_L1].toString(name), .intent = *intent});
        m_clips.insert(name, clip);
    }
    for (auto cue = Cue{}; cue <= Cue::Moved; cue = Cue{std::to_underlying(cue) + 1}) {
        const auto priority = section("priorities"_L1)[json::nameOf(cue)];
        if (!priority.isDouble() || (cue < Cue::Idling && cmouthFor(cue).isEmpty()))
            return damage(json::nameOf(cue), u"this intent needs a priority and a clip"_s);
        m_priorities[cue] = priority.toInt();
    }
    return {};
}

Result<void> Catalog::readProfiles() {
    const auto profiles = section("profiles"_L1);
    for (const auto& name : profiles.toObject().keys()) {
        const auto described = profiles[name];
        const auto gestures = clipNames(described["gestures"_L1].toArray(), name);
        if (!gestures)
            return fail(gestures.error());
        m_profiles[name] = {.gestures = *gestures,
                            .pause =
                                intervalOf(described["pauseMs"_L1], {.shortest = 20'000, .longest = 36'000}),
                            .blink = intervalOf(described["blinkMs"_L1], IdleProfile{}.blink),
                            .life = lifeOf(described["life"_L1])};
    }
    return {};
}

Result<void> Catalog::readMoods() {
    const auto moods = section("moods"_L1);
    for (const auto& name : moods.toObject().keys()) {
        const auto described = moods[name];
        const auto mood = json::enumNamed<Mood>(name);
        if (!mood)
            return damage(name, u"there is no such mood"_s);
        auto clips = clipNames(described["prefers"_L1].toArray() << described["reaction"_L1], name);
        if (!clips)
            return fail(clips.error());
        const auto reaction = clips->takeLast();
        m_moods[*mood] = {.reaction = reaction, .preferred = *clips, .life = lifeOf(described["life"_L1])};
    }
    return {};
}

Result<QStringList> Catalog::clipNames(const QJsonArray& names, const QString& place) const {
    QStringList known;
    for (const QJsonValue name : names) {
        if (!m_clips.contains(name.toString()))
            return damage(place, u"there is no clip named \"%1\""_s.arg(name.toString()));
        known.append(name.toString());
    }
    return known;
}

QStringList Catalog::cmouthFor(Cue cue) const {
    QStringList names;
    for (const auto& entry : m_entries) {
        if (entry.intent == cue)
            names.append(entry.name);
    }
    return names;
}

int Catalog::priority(Cue cue) const {
    return m_priorities.contains(cue) ? m_priorities.at(cue) : 0;
}

MoodManner Catalog::manner(Mood mood) const {
    return m_moods.contains(mood) ? m_moods.at(mood) : MoodManner{};
}

} // namespace cere::ui
