#include "protocol/memoryfacts.h"

namespace cere::protocol {

PredicateRule ruleOf(Predicate predicate) {
    switch (predicate) {
    case Predicate::Decided:
        return {.phrase = "decided"};
    case Predicate::Requires:
        return {.phrase = "requires"};
    case Predicate::Prefers:
        return {.phrase = "prefers", .subject = EntityType::Person};
    case Predicate::Uses:
        return {.phrase = "uses", .joinsEntities = true};
    case Predicate::DependsOn:
        return {.phrase = "depends on", .joinsEntities = true};
    case Predicate::PartOf:
        return {.phrase = "is part of", .joinsEntities = true, .isSingle = true};
    case Predicate::OwnedBy:
        return {
            .phrase = "is owned by", .joinsEntities = true, .isSingle = true, .object = EntityType::Person};
    case Predicate::LocatedAt:
        return {.phrase = "is located at", .isSingle = true};
    case Predicate::HasVersion:
        return {.phrase = "has version", .isSingle = true};
    case Predicate::HasStatus:
        return {.phrase = "has status", .isSingle = true};
    case Predicate::HasValue:
        return {.phrase = "has value", .isSingle = true, .subject = EntityType::Setting};
    case Predicate::SucceededAt:
        return {.phrase = "succeeded at"};
    }
    return {};
}

} // namespace cere::protocol
