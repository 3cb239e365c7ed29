use foeman_core::{GameTime, Vec3};
use foeman_space::{
    Capability, Collision, NavFilter, NavPoint, Navigation, Path, PathRequest, Projection, Ray,
    RayFilter, Scratch,
};
use std::any::Any;

/// The level that queries run in. It has no actors: a request carries its own copy of those.
#[derive(Clone, Copy)]
pub struct Environment<'a> {
    pub(crate) navigation: &'a dyn Navigation,
    pub(crate) collision: &'a dyn Collision,
    pub(crate) host: Option<&'a (dyn Any + Sync)>,
    pub(crate) services: Option<(&'a (dyn Any + Sync), GameTime)>,
}

impl<'a> Environment<'a> {
    /// No navmesh and no geometry, which is enough for a query that uses neither.
    pub fn new() -> Self {
        Self {
            navigation: &Nothing,
            collision: &Nothing,
            host: None,
            services: None,
        }
    }

    /// Sets where agents can walk.
    pub fn with_navigation(self, navigation: &'a dyn Navigation) -> Self {
        Self { navigation, ..self }
    }

    /// Sets what blocks sight.
    pub fn with_collision(self, collision: &'a dyn Collision) -> Self {
        Self { collision, ..self }
    }

    /// Lends a value to the game's own generators and tests: see [`Inputs::host`](crate::Inputs::host).
    pub fn with_host(self, host: &'a (dyn Any + Sync)) -> Self {
        Self {
            host: Some(host),
            ..self
        }
    }

    /// Lends a world's services, as they are at `now`, to the tests and generators that read them.
    #[doc(hidden)]
    pub fn with_services(self, services: &'a (dyn Any + Sync), now: GameTime) -> Self {
        Self {
            services: Some((services, now)),
            ..self
        }
    }

    /// Whether its navigation or collision can do this.
    pub fn offers(&self, capability: Capability) -> bool {
        if capability.is_collision() {
            self.collision.offers(capability)
        } else {
            self.navigation.offers(capability)
        }
    }
}

impl Default for Environment<'_> {
    fn default() -> Self {
        Self::new()
    }
}

struct Nothing;

impl Navigation for Nothing {
    fn project(&self, _: Vec3, _: &Projection, _: &NavFilter) -> Option<NavPoint> {
        None
    }

    fn find_path(&self, _: &PathRequest, _: &NavFilter, _: &mut Scratch, path: &mut Path) {
        path.clear();
    }

    fn offers(&self, _: Capability) -> bool {
        false
    }
}

impl Collision for Nothing {
    fn blocked(&self, _: &Ray, _: &RayFilter) -> bool {
        false
    }

    fn offers(&self, _: Capability) -> bool {
        false
    }
}
