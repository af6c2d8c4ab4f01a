#pragma once

#include "protocol/memory.h"

/// Project memory's graph: typed assertions, each with the words that it rests on.
namespace cere::protocol {

enum class EntityType { Project, Person, Component, Technology, File, Setting, Concept };
BOOST_DESCRIBE_ENUM(EntityType, Project, Person, Component, Technology, File, Setting, Concept)

enum class Predicate {
    Decided,
    Requires,
    Prefers,
    Uses,
    DependsOn,
    PartOf,
    OwnedBy,
    LocatedAt,
    HasVersion,
    HasStatus,
    HasValue,
    SucceededAt
};
BOOST_DESCRIBE_ENUM(Predicate, Decided, Requires, Prefers, Uses, DependsOn, PartOf, OwnedBy, LocatedAt,
                    HasVersion, HasStatus, HasValue, SucceededAt)

/// What a predicate may join.
struct PredicateRule {
    const char* phrase = "";
    bool joinsEntities = false; ///< Its object is an entity, not a literal.
    bool isSingle = false;      ///< A subject has one value at a time.
    std::optional<EntityType> subject;
    std::optional<EntityType> object;
};
PredicateRule ruleOf(Predicate predicate);

/// A statement that is offered to memory.
struct Claim {
    json::Text<1, 200> subject;
    EntityType subjectType = EntityType::Concept;
    Predicate predicate = Predicate::Decided;
    json::Text<1, 2000> object;
    std::optional<EntityType> objectType; ///< Only for a predicate that joins entities.
    std::optional<bool> negated;
    /// An ISO 8601 date or time. Any other words are a vague date, and keep the claim a candidate.
    std::optional<json::Text<0, 100>> validFrom;
    std::optional<json::Text<0, 100>> validTo;
    json::Text<1, 4000> quote; ///< Byte for byte from the source.
};
BOOST_DESCRIBE_STRUCT(Claim, (),
                      (subject, subjectType, predicate, object, objectType, negated, validFrom, validTo,
                       quote))

struct Entity {
    QString id;
    QString name;
    EntityType type = EntityType::Concept;
    QString sameAs; ///< The entity that stands for all those judged the same as this one. Often itself.
};
BOOST_DESCRIBE_STRUCT(Entity, (), (id, name, type, sameAs))

struct Witness {
    MemoryItem source;
    QString quote;
};
BOOST_DESCRIBE_STRUCT(Witness, (), (source, quote))

enum class FactStatus {
    Candidate, ///< It waits for review, and is not recalled.
    Accepted,
    Disputed,  ///< Recalled beside its rival until a person decides.
    Overruled, ///< A higher authority contradicts it.
};
BOOST_DESCRIBE_ENUM(FactStatus, Candidate, Accepted, Disputed, Overruled)

struct Fact {
    QString id;
    QString text;
    Entity subject;
    Predicate predicate = Predicate::Decided;
    QString value; ///< A literal, or the object's name.
    std::optional<Entity> object;
    bool negated = false;
    FactStatus status = FactStatus::Candidate;
    SourceRole authority = SourceRole::Assistant;
    std::optional<qint64> validFrom;
    std::optional<qint64> validTo;
    QString vagueDate;
    qint64 knownFrom = 0;
    qint64 revision = 0; ///< The last that touched its slot. A correction or a review must name it.
    QString replaces;
    bool localOnly = false;
    QList<Witness> witnesses;
};
BOOST_DESCRIBE_STRUCT(Fact, (),
                      (id, text, subject, predicate, value, object, negated, status, authority, validFrom,
                       validTo, vagueDate, knownFrom, revision, replaces, localOnly, witnesses))

enum class Sameness { Same, NotSame, Possible };
BOOST_DESCRIBE_ENUM(Sameness, Same, NotSame, Possible)

struct IdentityDecision {
    QString id;
    Entity first;
    Entity second;
    Sameness sameness = Sameness::Possible;
    bool applies = true; ///< False for a "same" that would unite entities which are "not the same".
};
BOOST_DESCRIBE_STRUCT(IdentityDecision, (), (id, first, second, sameness, applies))

struct GraphQuery {
    QString project;
    std::optional<qint64> at;       ///< A time in the world; now by default.
    std::optional<qint64> revision; ///< What memory knew then; the latest by default.
    std::optional<QString> about;   ///< Only facts that have this text in a name or a value.
};
BOOST_DESCRIBE_STRUCT(GraphQuery, (), (project, at, revision, about))

struct MemoryGraph {
    qint64 revision = 0;
    QList<Fact> facts; ///< Newest first. Candidates are listed whenever they would hold.
    QList<IdentityDecision> identities;
    bool more = false;
};
BOOST_DESCRIBE_STRUCT(MemoryGraph, (), (revision, facts, identities, more))

struct StateParams {
    QString project;
    Claim claim;
    /// The passage that is quoted. Without one, the quotation is saved as a note in the user's words.
    std::optional<QString> source;
    std::optional<QString> corrects; ///< A fact that this replaces for as long as it holds.
    std::optional<qint64> revision;  ///< That fact's, as it was inspected.
};
BOOST_DESCRIBE_STRUCT(StateParams, (), (project, claim, source, corrects, revision))

enum class Ruling {
    Confirm,
    ConfirmLocally, ///< And keep it local.
    Prefer,         ///< Over the facts that contradict it.
    Discard,
};
BOOST_DESCRIBE_ENUM(Ruling, Confirm, ConfirmLocally, Prefer, Discard)

struct RulingParams {
    QString project;
    QString fact;
    qint64 revision = 0;
    Ruling ruling = Ruling::Confirm;
};
BOOST_DESCRIBE_STRUCT(RulingParams, (), (project, fact, revision, ruling))

struct IdentityParams {
    QString project;
    QString first;
    QString second;
    Sameness sameness = Sameness::Possible;
};
BOOST_DESCRIBE_STRUCT(IdentityParams, (), (project, first, second, sameness))

inline constexpr rpc::Method<GraphQuery, MemoryGraph> memoryGraph{
    "memory.graph", "Gives the facts that held at a time, as memory knew them at a revision."};
inline constexpr rpc::Method<StateParams, MemoryRef> stateFact{
    "memory.state", "Adds or corrects a fact, with its quotation."};
inline constexpr rpc::Method<ReplyRef, MemoryCount> proposeFacts{
    "memory.propose", "Draws decisions and constraints from a message, for review."};
inline constexpr rpc::Method<RulingParams> ruleOnFact{"memory.review",
                                                      "Confirms or discards a fact, or settles a dispute."};
inline constexpr rpc::Method<IdentityParams, MemoryRef> decideIdentity{
    "memory.decideIdentity", "Records whether two entities are the same."};
inline constexpr rpc::Method<MemoryRef> revertIdentity{"memory.revertIdentity",
                                                       "Takes such a decision back."};

} // namespace cere::protocol
