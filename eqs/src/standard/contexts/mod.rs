mod allies;
mod claims;
mod hostiles;
mod nearby;
mod perceived;

pub fn register(registry: &mut crate::QueryRegistry) {
    registry.add_standard_context::<allies::AlliesDef>("allies");
    registry.add_standard_context::<claims::ClaimsDef>("claims");
    registry.add_standard_context::<hostiles::HostilesDef>("hostiles");
    registry.add_standard_context::<perceived::PerceivedDef>("perceived");
}
